package dev.tailrace.schema.parser;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.sql.NotUnderstoodException;
import dev.tailrace.schema.sql.Token;
import dev.tailrace.schema.sql.Tokens;
import dev.tailrace.schema.statement.Action;
import dev.tailrace.schema.statement.Change;
import dev.tailrace.schema.statement.Statement;
import dev.tailrace.schema.statement.StatementKind;
import dev.tailrace.schema.statement.Subject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** Reads the rest of a statement for what may write besides its target: the views that it reads, and stored functions. */
final class SourceScanner {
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

    /** Where we are within one pair of parentheses. */
    private enum Place {
        /** As in a function's arguments, where FROM names no table. */
        EXPRESSION,
        QUERY,
        BEFORE_TABLE,
        AFTER_TABLE
    }

    private final Tokens tokens;
    private final Deque<Place> outer = new ArrayDeque<>();
    private final List<TableName> sources = new ArrayList<>();
    private Place place = Place.QUERY;
    private boolean certain = true;

    private SourceScanner(Tokens tokens) {
        this.tokens = tokens;
    }

    /** The statement that writes to the target, with the rest of the tokens. */
    static Statement writing(TableName target, Tokens tokens, List<Change> changes) {
        SourceScanner scanner = new SourceScanner(tokens);
        try {
            while (scanner.certain && !tokens.atEnd()) {
                scanner.step();
            }
        } catch (NotUnderstoodException e) {
            scanner.certain = false;
        }
        return new Statement(
                StatementKind.DATA,
                List.of(Subject.of(target)),
                scanner.certain,
                changes,
                scanner.sources,
                null,
                Action.OTHER);
    }

    private void step() {
        if (tokens.accept("(")) {
            outer.push(place == Place.BEFORE_TABLE ? Place.AFTER_TABLE : place);
            place = place == Place.BEFORE_TABLE ? place : Place.EXPRESSION;
        } else if (tokens.accept(")")) {
            place = outer.isEmpty() ? Place.QUERY : outer.pop();
        } else if (tokens.accept("FOR", "JOIN") || tokens.accept("FOR", "ORDER") || tokens.accept("FOR", "GROUP")) {
            place = Place.AFTER_TABLE; // An index hint.
        } else if (place == Place.BEFORE_TABLE && atTable()) {
            table();
        } else {
            word(tokens.next());
        }
    }

    private boolean atTable() {
        return switch (tokens.peek().keyword()) {
            case "SELECT", "WITH", "VALUES", "TABLE", "DUAL" -> false;
            default -> true;
        };
    }

    private void table() {
        if (tokens.at("{") || tokens.peek(1).is("(")) {
            certain = false; // An ODBC join, LATERAL or a table function.
        } else {
            sources.add(tokens.tableName());
            place = Place.AFTER_TABLE;
        }
    }

    private void word(Token token) {
        boolean unknownCall = token.isName() && tokens.at("(") && !HARMLESS_CALLS.contains(token.keyword());
        boolean sequence =
                (token.is("NEXT") && tokens.at("VALUE", "FOR")) || token.text().equalsIgnoreCase("nextval");
        certain = !unknownCall && !sequence;
        place = switch (token.keyword()) {
            case "SELECT", "WITH", "VALUES", "DUAL", "UPDATE" -> Place.QUERY;
            case "WHERE", "GROUP", "HAVING", "ORDER", "LIMIT" -> place == Place.EXPRESSION ? place : Place.QUERY;
            case "FROM" -> place == Place.EXPRESSION ? place : Place.BEFORE_TABLE;
            case "TABLE" -> Place.BEFORE_TABLE;
            case ",", "JOIN", "STRAIGHT_JOIN" -> place == Place.AFTER_TABLE ? Place.BEFORE_TABLE : place;
            default -> place;
        };
    }
}
