package dev.tailrace.schema.parser;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.sql.Token;
import dev.tailrace.schema.sql.Tokens;
import dev.tailrace.schema.statement.Statement;
import dev.tailrace.schema.statement.StatementKind;
import dev.tailrace.schema.statement.Subject;
import java.util.List;
import java.util.Set;

/** Statements that change rows. Only one with a single target and no call of a stored function is certain. */
final class DataParser {
    /**
     * The keywords that may come before a parenthesis, and the built-in functions that heartbeat and checksum tools
     * use. Any other call may be of a stored function, which can write anywhere.
     */
    private static final Set<String> HARMLESS_CALLS = Set.of("""
            ALL AND ANY AS BETWEEN BY ELSE EXISTS FROM IN INDEX JOIN KEY NOT ON OR PARTITION ROW SELECT THEN UNION USING
            VALUE VALUES WHEN WHERE
            ABS AVG BINARY BIT_XOR CAST CHAR COALESCE CONCAT CONCAT_WS CONV CONVERT COUNT CRC32 CURDATE
            CURRENT_TIMESTAMP DATE DATE_ADD DATE_SUB DECIMAL FLOOR FROM_UNIXTIME GREATEST HEX IF IFNULL ISNULL LEAST
            LEFT LENGTH LOWER LPAD MAX MD5 MIN NAME_CONST NOW NULLIF RAND REPEAT RIGHT ROUND SHA1 SUBSTRING SUM SYSDATE
            UNHEX UNIX_TIMESTAMP UPPER UTC_TIMESTAMP UUID""".split("\\s+"));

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

    /** Reads to the end of the statement. */
    static boolean callsUnknownFunction(Tokens tokens) {
        while (!tokens.atEnd()) {
            Token token = tokens.next();
            if (token.isName() && tokens.at("(") && !HARMLESS_CALLS.contains(token.keyword())) {
                return true;
            }
        }
        return false;
    }

    private static Statement writing(TableName table, Tokens tokens) {
        return new Statement(StatementKind.DATA, List.of(Subject.of(table)), !callsUnknownFunction(tokens), List.of());
    }

    private static void skipModifiers(Tokens tokens) {
        boolean more = true;
        while (more) {
            more = tokens.acceptAny("LOW_PRIORITY", "HIGH_PRIORITY", "DELAYED", "QUICK", "IGNORE");
        }
    }
}
