package dev.tailrace.schema.parser;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.sql.Tokens;
import dev.tailrace.schema.statement.Statement;
import java.util.List;

/** Statements that change rows. Only one with a single target and no call of a stored function is certain. */
final class DataParser {

    private DataParser() {}

    static Statement insert(Tokens tokens) {
        skipModifiers(tokens);
        tokens.accept("INTO");
        return writing(tokens.tableName(), tokens);
    }

    static Statement update(Tokens tokens) {
        skipModifiers(tokens);
        TableName table = tokens.tableName();
        if (!tokens.at("SET")) {
            tokens.accept("AS");
            tokens.next();
        }
        return tokens.at("SET") ? writing(table, tokens) : Statement.UNCLASSIFIED;
    }

    static Statement delete(Tokens tokens) {
        skipModifiers(tokens);
        tokens.expect("FROM");
        TableName table = tokens.tableName();
        boolean alone = tokens.atEnd() || tokens.at("WHERE") || tokens.at("ORDER") || tokens.at("LIMIT");
        return alone ? writing(table, tokens) : Statement.UNCLASSIFIED;
    }

    static Statement load(Tokens tokens) {
        tokens.skipPast("TABLE");
        return writing(tokens.tableName(), tokens);
    }

    private static Statement writing(TableName table, Tokens tokens) {
        return SourceScanner.writing(table, tokens, List.of());
    }

    private static void skipModifiers(Tokens tokens) {
        boolean more = true;
        while (more) {
            more = tokens.acceptAny("LOW_PRIORITY", "HIGH_PRIORITY", "DELAYED", "QUICK", "IGNORE");
        }
    }
}
