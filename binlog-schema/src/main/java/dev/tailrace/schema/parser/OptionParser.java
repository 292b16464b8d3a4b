package dev.tailrace.schema.parser;

import dev.tailrace.schema.alter.Clause;
import dev.tailrace.schema.definition.CharacterSets;
import dev.tailrace.schema.sql.Session;
import dev.tailrace.schema.sql.Tokens;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The options of a table or a database. */
final class OptionParser {
    private OptionParser() {}

    /**
     * The character set that a CHARACTER SET or COLLATE names, empty if it names none, or null if neither comes next.
     */
    static @Nullable String charset(Tokens tokens) {
        if (tokens.accept("CHARSET") || tokens.accept("CHARACTER", "SET") || tokens.accept("CHAR", "SET")) {
            return CharacterSets.canonical(tokens.setting());
        }
        return tokens.accept("COLLATE") ? CharacterSets.ofCollation(tokens.setting()) : null;
    }

    /** The name after the COLLATE that comes next. */
    static String comingCollation(Tokens tokens) {
        return tokens.peek(tokens.peek(1).is("=") ? 2 : 1).text().toLowerCase(Locale.ROOT);
    }

    /** Reads one table option that bears on rows, if one comes next. */
    static boolean tableOption(Tokens tokens, List<Clause> clauses) {
        String collation = tokens.at("COLLATE") ? comingCollation(tokens) : null;
        String charset = charset(tokens);
        if (charset != null) {
            if (!charset.isEmpty()) {
                clauses.add(new Clause.DefaultCharset(charset));
            }
            if (collation != null) {
                clauses.add(new Clause.DefaultCollation(collation));
            } else if (tokens.session().provenance() == Session.Provenance.DESCRIPTION) {
                clauses.add(new Clause.DefaultCollation(CharacterSets.defaultCollation(charset)));
            }
        } else if (tokens.accept("ENGINE")) {
            String engine = tokens.setting();
            clauses.add(new Clause.Engine(engine.equals("heap") ? "memory" : engine));
        } else if (tokens.accept("WITH", "SYSTEM", "VERSIONING")) {
            clauses.add(new Clause.Versioning(true));
        } else {
            return false;
        }
        return true;
    }
}
