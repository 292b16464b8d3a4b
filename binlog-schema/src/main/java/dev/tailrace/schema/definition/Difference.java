package dev.tailrace.schema.definition;

import dev.tailrace.domain.table.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How a table that we have worked out differs from the server's own, for someone who reads its logged rows. */
public enum Difference {
    NONE,
    /** Its rows read the same under the server's definition, which has other keys, defaults or room for more values. */
    HARMLESS,
    /** Only in what every table map shows: how many columns there are, and how large. */
    LOGGED,
    /** In names, order, signs, labels or character sets, which a table map need not show. */
    UNLOGGED;

    /** @param servers as the catalogue prints it, with or without its masked labels */
    public static Difference between(DeclaredTable ours, DeclaredTable servers) {
        List<ColumnDefinition> kept = sharedColumns(ours, servers);
        List<ColumnDefinition> counterparts = sharedColumns(servers, ours);
        boolean dropped = kept.size() < ours.columns().size();
        boolean added = counterparts.size() < servers.columns().size();
        if (dropped && added) {
            return UNLOGGED; // One may have been renamed to the other.
        }
        Difference worst = NONE;
        if (dropped || added || ours.versioned() != servers.versioned()) {
            worst = LOGGED;
        } else if (!keysOf(ours).equals(keysOf(servers)) || inheritOtherwise(ours, servers)) {
            worst = HARMLESS;
        }
        for (int i = 0; i < kept.size(); i++) {
            worst = Collections.max(List.of(worst, between(kept.get(i), counterparts.get(i))));
        }
        return worst;
    }

    private static List<ColumnDefinition> sharedColumns(DeclaredTable table, DeclaredTable other) {
        Set<String> names = new HashSet<>();
        other.columns().forEach(column -> names.add(column.name()));
        List<ColumnDefinition> shared = new ArrayList<>(table.columns());
        shared.removeIf(column -> !names.contains(column.name()));
        return shared;
    }

    /** The two that sinks see: that of rows, and the primary key, if that is one. */
    private static List<Object> keysOf(DeclaredTable table) {
        List<List<String>> keys = table.identifyingKeys();
        return List.of(
                keys.isEmpty() ? List.of() : keys.get(0), table.keys().stream().anyMatch(Key::isPrimary));
    }

    /** No row shows it yet, but the next column to be added would. */
    private static boolean inheritOtherwise(DeclaredTable ours, DeclaredTable servers) {
        return !ours.charset().isEmpty()
                && !servers.charset().isEmpty()
                && !ours.charset().equals(servers.charset());
    }

    private static Difference between(ColumnDefinition ours, ColumnDefinition servers) {
        DataType mine = ours.type();
        DataType theirs = servers.type();
        if (!ours.name().equals(servers.name())
                || ours.role() != servers.role()
                || mine.unsigned() != theirs.unsigned()) {
            return UNLOGGED;
        }
        return Collections.max(List.of(
                ours.nullable() == servers.nullable() ? NONE : HARMLESS,
                ofSize(mine, theirs),
                ofCharset(mine.charset(), theirs.charset()),
                ofLabels(mine, theirs)));
    }

    private static Difference ofSize(DataType mine, DataType theirs) {
        if (mine.name() == theirs.name()) {
            return mine.length() == theirs.length() && mine.scale() == theirs.scale() ? NONE : LOGGED;
        }
        boolean integers = mine.name().isInteger() && theirs.name().isInteger();
        boolean texts = TextTypes.hasCharset(mine.name()) && TextTypes.hasCharset(theirs.name());
        return integers || texts ? LOGGED : UNLOGGED;
    }

    private static Difference ofCharset(String mine, String theirs) {
        if (mine.equals(theirs) || mine.isEmpty()) {
            return NONE;
        }
        return mine.equals("utf8mb3") && theirs.equals("utf8mb4") ? HARMLESS : UNLOGGED;
    }

    private static Difference ofLabels(DataType mine, DataType theirs) {
        if (mine.labels().size() > theirs.labels().size()) {
            return UNLOGGED;
        }
        for (int i = 0; i < mine.labels().size(); i++) {
            if (!mayBeOne(mine.labels().get(i), theirs.labels().get(i))) {
                return UNLOGGED;
            }
        }
        return mine.labels().size() == theirs.labels().size() ? NONE : HARMLESS;
    }

    /** The catalogue prints a question mark for an emoji, and for each byte of a binary label that is not text. */
    private static boolean mayBeOne(String mine, String theirs) {
        String printed = Labels.asMasked(theirs);
        return mine.equals(theirs) || (printed.contains("?") && plain(mine).equals(plain(printed)));
    }

    private static String plain(String label) {
        return label.replaceAll("[?\\P{ASCII}]+", "?");
    }
}
