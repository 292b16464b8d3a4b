package dev.tailrace.sql.script;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** The settings under which a script's literals mean what they should, whatever the session had before. */
public final class ScriptSession {
    /** Strict, so that a value which no longer fits its column is an error. */
    static final String STRICT = "sql_mode = 'STRICT_ALL_TABLES,ALLOW_INVALID_DATES,NO_AUTO_VALUE_ON_ZERO'";

    /** Foreign keys are not checked, because they would cascade. */
    public static final String SETTINGS = "NAMES utf8mb4, time_zone = '+00:00', " + STRICT
            + ", foreign_key_checks = 0, unique_checks = 1, sql_safe_updates = 0, sql_auto_is_null = 0, group_concat_max_len = 65535";

    private static final List<String> CHANGED = List.of(
            "time_zone",
            "sql_mode",
            "foreign_key_checks",
            "unique_checks",
            "sql_safe_updates",
            "sql_auto_is_null",
            "group_concat_max_len",
            "autocommit");

    private ScriptSession() {}

    public static String save() {
        return CHANGED.stream().map(name -> "@old_" + name + " = @@" + name).collect(joining(", ", "SET ", ""));
    }

    /** After a reconnection nothing is saved, and nothing needs restoring. */
    public static String restore() {
        return CHANGED.stream()
                .map(name -> name + " = IFNULL(@old_" + name + ", @@" + name + ")")
                .collect(joining(", ", "SET ", ""));
    }
}
