package dev.tailrace.schema.parser;

import dev.tailrace.schema.alter.Clause;
import dev.tailrace.schema.definition.CharacterSets;
import dev.tailrace.schema.sql.Tokens;
import java.util.List;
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

    /** Reads one table option that bears on rows, if one comes next. */
    static boolean tableOption(Tokens tokens, List<Clause> clauses) {
        String charset = charset(tokens);
        if (charset != null) {
            if (!charset.isEmpty()) {
                clauses.add(new Clause.DefaultCharset(charset));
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
