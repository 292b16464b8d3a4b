package dev.tailrace.launcher.gtid;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.domain.position.MySqlGtidSet;
import java.util.List;
import java.util.Locale;

/** What {@code tailrace gtid} can work out, and what each means on either server. */
enum Operation {
    UNION,
    SUBTRACT,
    INTERSECT,
    CONTAINS,
    COUNT;

    static Operation named(String name) {
        for (Operation operation : values()) {
            if (operation.name().equalsIgnoreCase(name)) {
                return operation;
            }
        }
        throw new ConfigurationException(
                "Unknown GTID operation '" + name + "'. Choose from " + List.of(values()) + ".");
    }

    int operands() {
        return this == COUNT ? 1 : 2;
    }

    String apply(List<GtidPosition> operands) {
        GtidPosition a = operands.get(0);
        GtidPosition b = operands.get(operands.size() - 1);
        try {
            boolean mariaDb = (a.isEmpty() ? b : a) instanceof MariaDbPosition;
            return String.valueOf(
                    mariaDb
                            ? onMariaDb(MariaDbPosition.from(a), MariaDbPosition.from(b))
                            : onMySql(MySqlGtidSet.from(a), MySqlGtidSet.from(b)));
        } catch (IllegalArgumentException e) {
            throw new ConfigurationException("A and B cannot be compared. " + e.getMessage() + ".", e);
        }
    }

    private Object onMySql(MySqlGtidSet a, MySqlGtidSet b) {
        return switch (this) {
            case UNION -> a.union(b);
            case SUBTRACT -> a.subtract(b);
            case INTERSECT -> a.intersect(b);
            case CONTAINS -> a.containsAll(b);
            case COUNT -> a.count();
        };
    }

    private Object onMariaDb(MariaDbPosition a, MariaDbPosition b) {
        return switch (this) {
            case UNION -> a.union(b);
            case INTERSECT -> a.intersect(b);
            case CONTAINS -> a.containsAll(b);
            case SUBTRACT, COUNT ->
                throw new ConfigurationException("Cannot " + this
                        + " MariaDB positions: each names only the last GTID of a"
                        + " domain, and sequence numbers may have gaps."
                        + " Use contains to see whether one has reached the other.");
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
