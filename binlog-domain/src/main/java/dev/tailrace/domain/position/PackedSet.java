package dev.tailrace.domain.position;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A MySQL GTID set in canonical form: origins in order, each with its {@link Bounds}, which are never empty. */
final class PackedSet {
    static final PackedSet EMPTY = new PackedSet(new Origin[0], new long[0][]);

    private final Origin[] origins;
    private final long[][] bounds;

    private PackedSet(Origin[] origins, long[][] bounds) {
        this.origins = origins;
        this.bounds = bounds;
    }

    int size() {
        return origins.length;
    }

    Origin origin(int index) {
        return origins[index];
    }

    long[] bounds(int index) {
        return bounds[index];
    }

    boolean contains(MySqlGtid gtid) {
        int low = 0;
        int high = origins.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = origins[middle].compareTo(gtid.uuid(), gtid.tag());
            if (order == 0) {
                return Bounds.contains(bounds[middle], gtid.number());
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return false;
    }

    boolean containsAll(PackedSet other) {
        int found = 0;
        for (int i = 0; i < size() && found < other.size(); i++) {
            if (origins[i].compareTo(other.origins[found]) == 0
                    && !Bounds.containsAll(bounds[i], other.bounds[found++])) {
                return false;
            }
        }
        return found == other.size();
    }

    PackedSet combine(PackedSet other, SetOperation operation) {
        Origin[] keptOrigins = new Origin[size() + other.size()];
        long[][] keptBounds = new long[keptOrigins.length][];
        int kept = 0;
        int l = 0;
        int r = 0;
        while (l < size() || r < other.size()) {
            int order = l == size() ? 1 : r == other.size() ? -1 : origins[l].compareTo(other.origins[r]);
            Origin origin = order <= 0 ? origins[l] : other.origins[r];
            long[] left = order <= 0 ? bounds[l++] : Bounds.NONE;
            long[] right = order >= 0 ? other.bounds[r++] : Bounds.NONE;
            long[] combined = Bounds.combine(left, right, operation);
            if (combined.length > 0) {
                keptOrigins[kept] = origin;
                keptBounds[kept++] = combined;
            }
        }
        return new PackedSet(Arrays.copyOf(keptOrigins, kept), Arrays.copyOf(keptBounds, kept));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PackedSet set
                && Arrays.equals(origins, set.origins)
                && Arrays.deepEquals(bounds, set.bounds);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(origins) + Arrays.deepHashCode(bounds);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(64);
        for (int i = 0; i < origins.length; i++) {
            Origin origin = origins[i];
            if (i == 0 || !origin.uuid().equals(origins[i - 1].uuid())) {
                text.append(i == 0 ? "" : ",").append(origin.uuid());
            }
            if (!origin.tag().isEmpty()) {
                text.append(':').append(origin.tag());
            }
            long[] points = bounds[i];
            for (int j = 0; j < points.length; j += 2) {
                long last = points[j + 1] - 1;
                text.append(':').append(points[j]);
                if (last > points[j]) {
                    text.append('-').append(last);
                }
            }
        }
        return text.toString();
    }

    /** Collects intervals in any order, overlapping or not. */
    static final class Builder {
        private final TreeMap<Origin, Bounds.Builder> byOrigin = new TreeMap<>();
        private @Nullable Origin currentOrigin;
        private Bounds.@Nullable Builder current;

        void add(Origin origin, long first, long last) {
            if (current == null || currentOrigin == null || origin.compareTo(currentOrigin) != 0) {
                currentOrigin = origin;
                current = byOrigin.computeIfAbsent(origin, unused -> new Bounds.Builder());
            }
            current.add(first, last);
        }

        PackedSet build() {
            Origin[] origins = new Origin[byOrigin.size()];
            long[][] bounds = new long[origins.length][];
            int i = 0;
            for (Map.Entry<Origin, Bounds.Builder> entry : byOrigin.entrySet()) {
                origins[i] = entry.getKey();
                bounds[i++] = entry.getValue().build();
            }
            return new PackedSet(origins, bounds);
        }
    }
}
