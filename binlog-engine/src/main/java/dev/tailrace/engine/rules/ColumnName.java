package dev.tailrace.engine.rules;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.table.Letters;
import java.util.List;
import java.util.stream.Stream;

/**
 * A column as a rule names it.
 *
 * @param optional whether it has a leading {@code ?}, which says that the table may lack it
 */
record ColumnName(String name, boolean optional) {
    static ColumnName parse(String text) {
        boolean optional = text.strip().startsWith("?");
        String name = text.strip().substring(optional ? 1 : 0);
        if (name.isEmpty()) {
            throw new ConfigurationException("A column's name is empty.");
        }
        return new ColumnName(name, optional);
    }

    static List<ColumnName> parse(String... texts) {
        return Stream.of(texts).map(ColumnName::parse).toList();
    }

    /** The server ignores the letter case of columns. */
    static String identity(String name) {
        return Letters.loosely(name);
    }

    @Override
    public String toString() {
        return name;
    }
}
