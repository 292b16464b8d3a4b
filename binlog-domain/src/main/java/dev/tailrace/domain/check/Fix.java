package dev.tailrace.domain.check;

import java.util.StringJoiner;

/**
 * Text that the operator can paste.
 *
 * @param place where it goes
 */
public record Fix(String place, String text) {
    public static final String SQL = "SQL";
    public static final String OPTION_FILE = "my.cnf";

    /** Stands in a statement for the account's password, which no finding may show. */
    public static final String PASSWORD = "<source.password, in quotes>";

    /** A statement for an administrator to run on the server. */
    public static Fix sql(String statement) {
        return new Fix(SQL, statement + ";");
    }

    /** A line for the server's option file, where a bare {@code #} would begin a comment. */
    public static Fix option(String name, String value) {
        String text = value.matches("[\\w.-]+") ? value : '"' + value.replaceAll("[\"\\\\]", "\\\\$0") + '"';
        return new Fix(OPTION_FILE, name + "=" + text);
    }

    /** A command for this machine. Its words stay words, whatever they hold. */
    public static Fix shell(String... words) {
        StringJoiner command = new StringJoiner(" ");
        for (String word : words) {
            command.add(word.matches("[\\w./:=-]+") ? word : "'" + word.replace("'", "'\\''") + "'");
        }
        return new Fix("shell", command.toString());
    }
}
