package dev.tailrace.source.core.history;

/** The server's answer to SHOW CREATE TABLE. */
public final class CreateText {
    private static final String COUNTER = " AUTO_INCREMENT=";

    private CreateText() {}

    /** Without the name, and without the counter that inserts move. Tenants and shards differ in nothing else. */
    public static String shapeOf(String create) {
        int name = create.indexOf(" (\n");
        int options = create.lastIndexOf("\n) ");
        int counter = create.indexOf(COUNTER, options);
        if (name < 0 || options < name || counter < 0) {
            return create.substring(Math.max(0, name));
        }
        int rest = create.indexOf(' ', counter + COUNTER.length());
        return create.substring(name, counter) + (rest < 0 ? "" : create.substring(rest));
    }
}
