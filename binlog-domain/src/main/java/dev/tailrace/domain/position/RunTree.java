package dev.tailrace.domain.position;

import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Runs of consecutive GTIDs in an immutable treap; null is the empty tree. Adding a GTID copies only the path to it.
 * Runs that touch are joined, so the tree grows with the gaps and not with the transactions.
 */
record RunTree(
        TaggedUuid origin,
        long first,
        long last,
        int priority,
        @Nullable RunTree left,
        @Nullable RunTree right) {
    static RunTree add(@Nullable RunTree tree, TaggedUuid origin, long number) {
        if (tree == null) {
            return new RunTree(
                    origin, number, number, ThreadLocalRandom.current().nextInt(), null, null);
        }
        int side = tree.sideOf(origin, number);
        if (side < 0) {
            RunTree child = add(tree.left, origin, number);
            return child.priority > tree.priority
                    ? child.over(child.left, tree.over(child.right, tree.right))
                    : tree.over(child, tree.right);
        }
        if (side > 0) {
            RunTree child = add(tree.right, origin, number);
            return child.priority > tree.priority
                    ? child.over(tree.over(tree.left, child.left), child.right)
                    : tree.over(tree.left, child);
        }
        return tree.join(number);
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

    /** Negative if that GTID belongs to the left of this run, positive if to the right, and zero if they touch. */
    private int sideOf(TaggedUuid otherOrigin, long number) {
        int order = otherOrigin.compareTo(origin);
        return order != 0 ? order : number < first - 1 ? -1 : number - 1 > last ? 1 : 0;
    }

    /** Widens this run by a number that touches it, and takes in the neighbour that it then reaches. */
    private RunTree join(long number) {
        if (number < first) {
            return left != null && left.highest().sideOf(origin, number) == 0
                    ? new RunTree(origin, left.highest().first, last, priority, left.withoutHighest(), right)
                    : new RunTree(origin, number, last, priority, left, right);
        }
        if (number > last) {
            return right != null && right.lowest().sideOf(origin, number) == 0
                    ? new RunTree(origin, first, right.lowest().last, priority, left, right.withoutLowest())
                    : new RunTree(origin, first, number, priority, left, right);
        }
        return this;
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
