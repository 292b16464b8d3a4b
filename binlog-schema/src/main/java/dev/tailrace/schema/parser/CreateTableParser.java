package dev.tailrace.schema.parser;

import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.alter.Alteration;
import dev.tailrace.schema.alter.Clause;
import dev.tailrace.schema.sql.NotUnderstoodException;
import dev.tailrace.schema.sql.Session;
import dev.tailrace.schema.sql.Tokens;
import dev.tailrace.schema.statement.Change;
import dev.tailrace.schema.statement.Statement;
import dev.tailrace.schema.statement.StatementKind;
import dev.tailrace.schema.statement.Subject;
import java.util.ArrayList;
import java.util.List;

/** CREATE TABLE and CREATE SEQUENCE, from the name on. */
final class CreateTableParser {
    private static final int MAX_LOOKAHEAD = 100;
    private static final String SEQUENCE_COLUMNS = """
            (next_not_cached_value BIGINT NOT NULL, minimum_value BIGINT NOT NULL, maximum_value BIGINT NOT NULL,
             start_value BIGINT NOT NULL, increment BIGINT NOT NULL, cache_size BIGINT UNSIGNED NOT NULL,
             cycle_option TINYINT UNSIGNED NOT NULL, cycle_count BIGINT NOT NULL)""";

    private final Tokens tokens;
    private final boolean replaces;
    private final boolean conditional;
    private final TableName name;
    private final List<Clause> clauses = new ArrayList<>();

    CreateTableParser(Tokens tokens, boolean replaces) {
        this.tokens = tokens;
        this.replaces = replaces;

        this.conditional = StatementParser.mayHaveExisted(tokens)
                && !tokens.session().server().has(Trait.OMITS_IDLE_CREATE);
        this.name = tokens.tableName();
    }

    Statement table() {
        try {
            if (tokens.accept("LIKE") || tokens.accept("(", "LIKE")) {
                return ddl(new Change.CopyTable(name, tokens.tableName(), conditional));
            }
            if (tokens.at("(") && !atQuery()) {
                new ElementParser(tokens, name, clauses).list(false);
            }
            return options();
        } catch (NotUnderstoodException e) {
            boolean query = tokens.session().provenance() != Session.Provenance.DESCRIPTION && mentionsSelect();
            return query
                    ? new Statement(StatementKind.DATA, List.of(Subject.of(name)), false, filledByQuery())
                    : ddl(unknown(e.reason()));
        }
    }

    Statement sequence() {
        if (tokens.skipPast("AS")) {
            return ddl(unknown("the sequence has a type of its own"));
        }
        new ElementParser(new Tokens(SEQUENCE_COLUMNS, tokens.session()), name, clauses).list(false);
        return created();
    }

    private Statement options() {
        boolean partitioned = false;
        while (!tokens.atEnd()) {
            if (atQuery()) {
                return SourceScanner.writing(name, tokens, filledByQuery());
            }
            partitioned |= tokens.at("PARTITION");
            if (partitioned || !OptionParser.tableOption(tokens, clauses)) {
                tokens.skip();
            }
        }
        return created();
    }

    private Statement created() {
        return ddl(new Change.CreateTable(
                name, new Alteration(clauses, tokens.session().names()), conditional));
    }

    private boolean atQuery() {
        int depth = 0;
        while (depth < MAX_LOOKAHEAD && tokens.peek(depth).is("(")) {
            depth++;
        }
        return switch (tokens.peek(depth).keyword()) {
            case "SELECT", "TABLE", "VALUES" -> true;
            case "WITH" -> !tokens.peek(depth + 1).is("SYSTEM");
            default -> false;
        };
    }

    private boolean mentionsSelect() {
        while (!tokens.atEnd()) {
            if (tokens.next().is("SELECT")) {
                return true;
            }
        }
        return false;
    }

    /** Under row logging the server rewrites such a statement into a plain CREATE TABLE, followed by rows. */
    private List<Change> filledByQuery() {
        return List.of(unknown("its columns come from a query"));
    }

    private Change unknown(String reason) {
        return new Change.Unknown(Subject.of(name), reason);
    }

    private Statement ddl(Change change) {
        // Going backwards, the table that OR REPLACE dropped is unknown rather than absent.
        return replaces
                ? Statement.ddl(Subject.of(name), new Change.DropTable(name), change)
                : Statement.ddl(Subject.of(name), change);
    }
}
