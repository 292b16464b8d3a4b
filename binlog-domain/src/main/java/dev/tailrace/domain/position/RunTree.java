package dev.tailrace.domain.position;

import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Runs of consecutive GTIDs in an immutable treap; null is the empty tree. Adding a run copies only the path to it.
 * Runs that touch are joined, so the tree grows with the gaps and not with the transactions.
 */
record RunTree(
        TaggedUuid origin,
        long first,
        long last,
        int priority,
        @Nullable RunTree left,
        @Nullable RunTree right) {
    static RunTree add(@Nullable RunTree tree, TaggedUuid origin, long first, long last) {
        if (tree == null) {
            return new RunTree(origin, first, last, ThreadLocalRandom.current().nextInt(), null, null);
        }
        int side = tree.sideOf(origin, first, last);
        if (side < 0) {
            RunTree child = add(tree.left, origin, first, last);
            return child.priority > tree.priority
                    ? child.over(child.left, tree.over(child.right, tree.right))
                    : tree.over(child, tree.right);
        }
        if (side > 0) {
            RunTree child = add(tree.right, origin, first, last);
            return child.priority > tree.priority
                    ? child.over(tree.over(tree.left, child.left), child.right)
                    : tree.over(tree.left, child);
        }
        return tree.join(first, last);
    }

    static boolean contains(@Nullable RunTree tree, MySqlGtid gtid) {
        RunTree node = tree;
        while (node != null) {
            int order = node.origin.compareTo(gtid.uuid(), gtid.tag());
            if (order > 0 || (order == 0 && gtid.number() < node.first)) {
                node = node.left;
            } else if (order < 0 || gtid.number() > node.last) {
                node = node.right;
            } else {
                return true;
            }
        }
        return false;
    }

    static void addTo(PackedSet.Builder builder, @Nullable RunTree tree) {
        if (tree != null) {
            addTo(builder, tree.left);
            builder.add(tree.origin, tree.first, tree.last);
            addTo(builder, tree.right);
        }
    }

    /** Negative if that run belongs to the left of this one, positive if to the right, and zero if they touch. */
    private int sideOf(TaggedUuid otherOrigin, long otherFirst, long otherLast) {
        int order = otherOrigin.compareTo(origin);
        return order != 0 ? order : otherLast + 1 < first ? -1 : otherFirst - 1 > last ? 1 : 0;
    }

    /** Widens this run by one that touches it, and takes in the neighbours that it then reaches. */
    private RunTree join(long otherFirst, long otherLast) {
        long from = Math.min(first, otherFirst);
        long to = Math.max(last, otherLast);
        RunTree before = left;
        while (before != null && otherFirst < first && before.highest().sideOf(origin, from, to) == 0) {
            from = Math.min(from, before.highest().first);
            before = before.withoutHighest();
        }
        RunTree after = right;
        while (after != null && otherLast > last && after.lowest().sideOf(origin, from, to) == 0) {
            to = Math.max(to, after.lowest().last);
            after = after.withoutLowest();
        }
        return new RunTree(origin, from, to, priority, before, after);
    }

    private RunTree over(@Nullable RunTree newLeft, @Nullable RunTree newRight) {
        return new RunTree(origin, first, last, priority, newLeft, newRight);
    }

    private RunTree lowest() {
        return left == null ? this : left.lowest();
    }

    private RunTree highest() {
        return right == null ? this : right.highest();
    }

    private @Nullable RunTree withoutLowest() {
        return left == null ? right : over(left.withoutLowest(), right);
    }

    private @Nullable RunTree withoutHighest() {
        return right == null ? left : over(left, right.withoutHighest());
    }
}
