package dev.tailrace.launcher.choice;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.engine.condition.Condition;
import dev.tailrace.engine.filter.TablePatterns;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that choose changes: by table, by transaction, by operation and by value. */
public final class ChoiceOptions {
    /** What {@code --operations} may list, each named after its {@link ChangeType}. */
    enum Operation {
        INSERT,
        UPDATE,
        DELETE,
        TRUNCATE,
        DDL,
        STATEMENT
    }

    @Option(names = "--include", paramLabel = "DB.TABLE", description = "Only these tables; * is a wildcard.")
    private List<String> include = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "DB.TABLE", description = "Not these tables.")
    private List<String> exclude = new ArrayList<>();

    @Option(
            names = "--operations",
            paramLabel = "NAME",
            split = ",",
            description = "Only these of insert, update, delete, truncate, ddl and statement.")
    private List<String> operations = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "CONDITION",
            description = "Only rows that meet it before or after the change: \"id = 42\".")
    private @Nullable String where;

    @Mixin
    private WindowOptions window = new WindowOptions();

    /** Someone who looks into a log expects to see all of it. */
    public TableFilter tables() {
        return include.isEmpty() ? TablePatterns.allExcept(exclude) : new TablePatterns(include, exclude);
    }

    /** Whether no flag chooses among the changes of a transaction. */
    boolean choosesAllChanges() {
        return include.isEmpty() && exclude.isEmpty() && operations.isEmpty() && where == null;
    }

    TransactionWindow window(List<String> files) {
        return window.over(files);
    }

    Set<ChangeType> operations() {
        Set<ChangeType> types =
                operations.isEmpty() ? EnumSet.allOf(ChangeType.class) : EnumSet.noneOf(ChangeType.class);
        for (String name : operations) {
            try {
                types.add(ChangeType.valueOf(
                        Operation.valueOf(name.strip().toUpperCase(Locale.ROOT)).name()));
            } catch (IllegalArgumentException e) {
                throw new ConfigurationException(
                        "--operations: '" + name + "' is none of insert, update, delete, truncate, ddl and statement.",
                        e);
            }
        }
        return types;
    }

    @Nullable
    Condition where() {
        try {
            return where == null ? null : Condition.parse(where);
        } catch (ConfigurationException e) {
            throw new ConfigurationException("--where: " + e.getMessage(), e);
        }
    }
}
