package dev.tailrace.domain.table;

/**
 * A foreign key, seen from its parent.
 *
 * @param child the table that has the key, as it is at the time of the parent's change
 * @param key find its columns with {@link Table#column}, since it may spell them in another case
 */
public record Reference(Table child, ForeignKey key) {
    public TableName childName() {
        return child.name();
    }

    /**
     * Whether the key has a text column, so that child rows may match a parent whose bytes are not theirs: in another case,
     * with other accents or with trailing spaces. {@link Table#details} has the collation.
     */
    public boolean matchesByCollation() {
        return key.columns().stream()
                .map(name -> child.column(name).orElseThrow().type())
                .anyMatch(type -> !type.charset().isEmpty() && type.labels().isEmpty());
    }

    /** Whether the server takes two values for equal just if their bytes are. */
    public boolean matchesByBytes(Column own, Column theirs) {
        if (own.type().name().isInteger()) {
            return theirs.type().name().isInteger();
        }
        return own.type().equals(theirs.type())
                && switch (own.type().name()) {
                    case BINARY, VARBINARY, UUID, INET4, INET6, YEAR, DATE, DATETIME, TIME -> true;
                    case VARCHAR -> {
                        String collation = child.details().column(own.name()).collation();
                        yield "utf8mb4_nopad_bin".equals(collation) || "utf8mb4_0900_bin".equals(collation);
                    }
                    default -> false;
                };
    }
}
