package dev.tailrace.domain.table;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Finds the table or column that a mistyped name or pattern was meant for. Like patterns, it ignores case. */
public final class Spelling {
    private static final int LETTERS_PER_SLIP = 4;
    private static final int MOST_SLIPS = 2;

    private final Part database;
    private final Part table;

    /** @param pattern a database and a table joined by a dot, with {@code *} for any characters */
    public Spelling(String pattern) {
        String[] names = pattern.split("(?<!\\\\)\\.", 2);
        database = new Part(names[0]);
        table = new Part(names[1]);
    }

    /** The nearest, however far it is. */
    public static Optional<String> nearest(String name, Collection<String> names) {
        return names.stream().min(Comparator.comparingInt(new Part(name)::distanceTo));
    }

    /** The nearest, however far it is. */
    public Optional<TableName> nearest(Collection<TableName> tables) {
        TableName nearest = null;
        int least = Integer.MAX_VALUE;
        for (TableName name : tables) {
            int distance = database.distanceTo(name.database()) + table.distanceTo(name.table());
            if (distance < least) {
                nearest = name;
                least = distance;
            }
        }
        return Optional.ofNullable(nearest);
    }

    /** Whether a slip of the hand would explain the difference. Short names are all near each other, so allow none. */
    public boolean isNear(TableName name) {
        return database.isNear(name.database()) && table.isNear(name.table());
    }

    private static final class Part {
        private final String pattern;
        private final long slipsAllowed;

        /** Tenants and shards repeat the same names. */
        private final Map<String, Integer> distances = new HashMap<>();

        Part(String text) {
            pattern = text.replace("\\", "").toLowerCase(Locale.ROOT);
            slipsAllowed = Math.min(
                    MOST_SLIPS,
                    pattern.chars().filter(Character::isLetterOrDigit).count() / LETTERS_PER_SLIP);
        }

        boolean isNear(String name) {
            return distanceTo(name) <= slipsAllowed;
        }

        int distanceTo(String name) {
            return distances.computeIfAbsent(name, any -> edits(name.toLowerCase(Locale.ROOT)));
        }

        /** The characters to add, drop, replace or swap with their neighbour before the pattern matches. */
        private int edits(String name) {
            int[][] cost = new int[pattern.length() + 1][name.length() + 1];
            Arrays.setAll(cost[0], j -> j);
            for (int i = 1; i <= pattern.length(); i++) {
                char sign = pattern.charAt(i - 1);
                int step = sign == '*' ? 0 : 1;
                cost[i][0] = cost[i - 1][0] + step;
                for (int j = 1; j <= name.length(); j++) {
                    int least = Math.min(
                            Math.min(cost[i - 1][j], cost[i][j - 1]) + step,
                            cost[i - 1][j - 1] + (sign == name.charAt(j - 1) ? 0 : 1));
                    boolean swapped =
                            i > 1 && j > 1 && sign == name.charAt(j - 2) && pattern.charAt(i - 2) == name.charAt(j - 1);
                    cost[i][j] = swapped ? Math.min(least, cost[i - 2][j - 2] + 1) : least;
                }
            }
            return cost[pattern.length()][name.length()];
        }
    }
}
