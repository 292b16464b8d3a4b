package dev.tailrace.schema.parser;

import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.alter.Clause;
import dev.tailrace.schema.definition.RelativeKeys;
import dev.tailrace.schema.sql.NotUnderstoodException;
import dev.tailrace.schema.sql.Tokens;
import java.util.ArrayList;
import java.util.List;

/** A foreign key, from the word KEY on. */
final class ForeignKeyParser {
    private ForeignKeyParser() {}

    /**
     * Never fails: a key that cannot be read leaves the foreign keys unknown, and nothing else.
     *
     * @param constraint the name after CONSTRAINT, or empty
     */
    static List<Clause> parse(Tokens tokens, TableName child, String constraint, boolean conditional) {
        try {
            tokens.expect("KEY");
            boolean ifAbsent = tokens.accept("IF", "NOT", "EXISTS") || conditional;
            // Some servers take this for the constraint's name too.
            String index = tokens.at("(") ? "" : tokens.name();
            ForeignKey key = key(tokens, child, constraint);
            List<Clause> clauses = new ArrayList<>();
            clauses.add(new Clause.AddForeignKey(
                    RelativeKeys.relativize(key, child), constraint.isEmpty() && index.isEmpty(), ifAbsent));
            // The server adds an index unless one will do.
            clauses.add(new Clause.AddIndex(
                    !constraint.isEmpty()
                            ? constraint
                            : !index.isEmpty() ? index : key.columns().get(0)));
            return clauses;
        } catch (NotUnderstoodException e) {
            return List.of(new Clause.ForgetForeignKeys());
        }
    }

    private static ForeignKey key(Tokens tokens, TableName child, String name) {
        List<String> columns = columns(tokens);
        tokens.expect("REFERENCES");
        String first = tokens.name();
        TableName parent =
                tokens.accept(".") ? new TableName(first, tokens.name()) : new TableName(child.database(), first);
        List<String> parentColumns = columns(tokens);
        ForeignKey.Action onDelete = ForeignKey.Action.RESTRICT;
        ForeignKey.Action onUpdate = ForeignKey.Action.RESTRICT;
        while (!tokens.atEnd()) {
            if (tokens.accept("ON", "DELETE")) {
                onDelete = action(tokens);
            } else if (tokens.accept("ON", "UPDATE")) {
                onUpdate = action(tokens);
            } else {
                throw tokens.unexpected(); // After MATCH, some servers ignore the actions.
            }
        }
        return new ForeignKey(name, columns, parent, parentColumns, onDelete, onUpdate);
    }

    private static List<String> columns(Tokens tokens) {
        List<String> columns = new ArrayList<>();
        tokens.expect("(");
        do {
            columns.add(tokens.name());
            tokens.skipItem();
        } while (tokens.accept(","));
        tokens.expect(")");
        return columns;
    }

    private static ForeignKey.Action action(Tokens tokens) {
        if (tokens.accept("CASCADE")) {
            return ForeignKey.Action.CASCADE;
        } else if (tokens.accept("SET", "NULL")) {
            return ForeignKey.Action.SET_NULL;
        } else if (tokens.accept("SET", "DEFAULT")) {
            return ForeignKey.Action.SET_DEFAULT;
        } else if (tokens.accept("RESTRICT") || tokens.accept("NO", "ACTION")) {
            return ForeignKey.Action.RESTRICT;
        }
        throw tokens.unexpected();
    }
}
