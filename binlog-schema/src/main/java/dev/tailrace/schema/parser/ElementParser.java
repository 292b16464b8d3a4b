package dev.tailrace.schema.parser;

import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.alter.Clause;
import dev.tailrace.schema.definition.Key;
import dev.tailrace.schema.sql.Token;
import dev.tailrace.schema.sql.Tokens;
import java.util.ArrayList;
import java.util.List;

/** What CREATE TABLE lists and ALTER TABLE adds: columns, keys, constraints and periods. */
final class ElementParser {
    private final Tokens tokens;
    private final TableName table;
    private final List<Clause> clauses;

    ElementParser(Tokens tokens, TableName table, List<Clause> clauses) {
        this.table = table;
        this.tokens = tokens;
        this.clauses = clauses;
    }

    void list(boolean conditional) {
        tokens.expect("(");
        do {
            if (!constraint()) {
                column(conditional);
            }
        } while (tokens.accept(","));
        tokens.expect(")");
    }

    void column(boolean conditional) {
        ColumnParser parser = new ColumnParser(tokens);
        clauses.add(new Clause.AddColumn(parser.parse(), conditional));
        clauses.addAll(parser.tableClauses());
    }

    /** Reads anything but a column, if that comes next. */
    boolean constraint() {
        String name = "";
        boolean conditional = false;
        if (tokens.accept("CONSTRAINT")) {
            conditional = tokens.accept("IF", "NOT", "EXISTS");
            boolean unnamed = tokens.at("PRIMARY") || tokens.at("UNIQUE") || tokens.at("FOREIGN") || tokens.at("CHECK");
            name = unnamed ? "" : tokens.name();
        }
        if (tokens.accept("PRIMARY", "KEY")) {
            key(Key.PRIMARY, true, conditional);
        } else if (tokens.accept("UNIQUE")) {
            tokens.acceptAny("KEY", "INDEX");
            key(name, true, conditional);
        } else if (tokens.acceptAny("KEY", "INDEX")) {
            key("", false, conditional);
        } else if (tokens.accept("PERIOD", "FOR") || tokens.accept("PERIOD", "IF", "NOT", "EXISTS", "FOR")) {
            period();
        } else if (tokens.accept("FOREIGN")) {
            clauses.addAll(ForeignKeyParser.parse(restOfItem(), table, name, conditional));
        } else if (tokens.at("FULLTEXT") || tokens.at("SPATIAL") || atVectorKey()) {
            specialIndex(restOfItem());
        } else if (tokens.accept("CHECK")) {
            skipOptions();
        } else {
            return false;
        }
        return true;
    }

    /** The parts and options of a key whose name has been read. */
    void keyBody(String name, boolean unique, boolean hash, boolean conditional) {
        List<Key.Part> parts = new ArrayList<>();
        int expressions = 0;
        tokens.expect("(");
        do {
            if (tokens.at("(")) {
                expressions++;
            } else {
                parts.add(part());
            }
            tokens.skipItem();
        } while (tokens.accept(","));
        tokens.expect(")");
        boolean hashed = skipOptions() || hash;
        if (unique || expressions > 0) {
            clauses.add(new Clause.AddKey(new Key(name, parts, unique, unique && hashed, expressions), conditional));
        }
        if (!unique) {
            clauses.add(new Clause.AddIndex(
                    name.isEmpty() && !parts.isEmpty() ? parts.get(0).column() : name,
                    expressions > 0
                            ? List.of()
                            : parts.stream().map(Key.Part::column).toList()));
        }
    }

    /** Passes over the item, and gives its own tokens, so that failing to read those cannot lose our place. */
    private Tokens restOfItem() {
        Token first = tokens.peek();
        skipOptions();
        return new Tokens(tokens.textFrom(first), tokens.session());
    }

    /** Its name comes first, or else its first column. */
    private void specialIndex(Tokens index) {
        index.next();
        index.acceptAny("KEY", "INDEX");
        index.accept("IF", "NOT", "EXISTS");
        index.accept("(");
        clauses.add(new Clause.AddIndex(index.next().text()));
    }

    /** Reads USING and its algorithm, if they come next, and says whether that is HASH. */
    static boolean usingHash(Tokens tokens) {
        return tokens.acceptAny("USING", "TYPE") && tokens.next().is("HASH");
    }

    private void key(String constraintName, boolean unique, boolean conditional) {
        boolean ifAbsent = tokens.accept("IF", "NOT", "EXISTS") || conditional;
        String name = tokens.at("(") || tokens.at("USING") ? constraintName : tokens.name();
        keyBody(constraintName.equals(Key.PRIMARY) ? Key.PRIMARY : name, unique, usingHash(tokens), ifAbsent);
    }

    private Key.Part part() {
        String column = tokens.name();
        int prefix = 0;
        if (tokens.accept("(")) {
            prefix = (int) tokens.number();
            tokens.expect(")");
        }
        return new Key.Part(column, prefix);
    }

    private void period() {
        String name = tokens.name();
        tokens.expect("(");
        String start = tokens.name();
        tokens.expect(",");
        String end = tokens.name();
        tokens.expect(")");
        clauses.add(new Clause.AddPeriod(name, start, end));
    }

    /** VECTOR is reserved only in the MariaDB versions that have such keys. */
    private boolean atVectorKey() {

        return tokens.session().server().has(Trait.VECTORS) && tokens.at("VECTOR");
    }

    /** Says whether the options hold USING HASH. */
    private boolean skipOptions() {
        boolean hash = false;
        while (!tokens.atItemEnd() && !tokens.at("PARTITION")) {
            if (tokens.at("USING") || tokens.at("TYPE", "HASH")) {
                hash = usingHash(tokens);
            } else {
                tokens.skip();
            }
        }
        return hash;
    }
}
