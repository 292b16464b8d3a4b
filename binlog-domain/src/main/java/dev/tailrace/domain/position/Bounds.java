package dev.tailrace.domain.position;

import java.util.Arrays;

/**
 * Arithmetic on one origin's transaction numbers, held as the ascending points at which membership flips: {@code 1-5:8}
 * is {@code [1, 6, 8, 9]}. Sets share these arrays, so none is changed once built.
 */
final class Bounds {
    static final long[] NONE = {};

    private Bounds() {}

    static boolean contains(long[] bounds, long number) {
        int found = Arrays.binarySearch(bounds, number);
        int flips = found >= 0 ? found + 1 : ~found;
        return flips % 2 == 1;
    }

    static boolean containsAll(long[] outer, long[] inner) {
        int at = 0;
        for (int i = 0; i < inner.length; i += 2) {
            while (at < outer.length && outer[at + 1] < inner[i + 1]) {
                at += 2;
            }
            if (at == outer.length || outer[at] > inner[i]) {
                return false;
            }
        }
        return true;
    }

    /** Cannot overflow, because the intervals are disjoint and positive. */
    static long count(long[] bounds) {
        long count = 0;
        for (int i = 0; i < bounds.length; i += 2) {
            count += bounds[i + 1] - bounds[i];
        }
        return count;
    }

    static long[] combine(long[] left, long[] right, SetOperation operation) {
        if (right.length == 0) {
            return operation.keeps(1, 0) == 1 ? left : NONE;
        }
        if (left.length == 0) {
            return operation.keeps(0, 1) == 1 ? right : NONE;
        }
        long[] result = new long[left.length + right.length];
        int size = 0;
        int l = 0;
        int r = 0;
        while (l < left.length && r < right.length) {
            long leftPoint = left[l];
            long rightPoint = right[r];
            l += leftPoint <= rightPoint ? 1 : 0;
            r += rightPoint <= leftPoint ? 1 : 0;
            // The parity of an index says whether the sweep is inside that set, so the point stays if it is a flip.
            result[size] = Math.min(leftPoint, rightPoint);
            size += operation.keeps(l & 1, r & 1) ^ (size & 1);
        }
        int leftRest = (left.length - l) * operation.keeps(1, 0);
        int rightRest = (right.length - r) * operation.keeps(0, 1);
        System.arraycopy(left, l, result, size, leftRest);
        System.arraycopy(right, r, result, size, rightRest);
        size += leftRest + rightRest;
        return size == result.length ? result : Arrays.copyOf(result, size);
    }

    /** Collects intervals in any order, overlapping or not. */
    static final class Builder {
        private long[] bounds = new long[2];
        private int size;
        private boolean ascending = true;

        void add(long first, long last) {
            if (size == bounds.length) {
                bounds = Arrays.copyOf(bounds, size * 2);
            }
            ascending &= size == 0 || bounds[size - 1] < first;
            bounds[size++] = first;
            bounds[size++] = last + 1;
        }

        long[] build() {
            if (!ascending) {
                normalise();
            }
            return size == bounds.length ? bounds : Arrays.copyOf(bounds, size);
        }

        /** Starts and ends can be sorted apart: there is a gap wherever the nth end comes before the next start. */
        private void normalise() {
            long[] starts = sorted(0);
            long[] ends = sorted(1);
            size = 0;
            for (int i = 0; i < starts.length; i++) {
                if (size == 0 || bounds[size - 1] < starts[i]) {
                    bounds[size] = starts[i];
                    size += 2;
                }
                bounds[size - 1] = ends[i];
            }
        }

        private long[] sorted(int side) {
            long[] points = new long[size / 2];
            Arrays.setAll(points, i -> bounds[2 * i + side]);
            Arrays.sort(points);
            return points;
        }
    }
}
