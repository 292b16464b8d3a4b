package dev.tailrace.schema.parser;

import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.ColumnDetails.ValueSource;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.schema.alter.Clause;
import dev.tailrace.schema.alter.ColumnSpec;
import dev.tailrace.schema.alter.DefaultSpec;
import dev.tailrace.schema.definition.CharacterSets;
import dev.tailrace.schema.definition.ColumnDefinition.Role;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Key;
import dev.tailrace.schema.definition.TextTypes;
import dev.tailrace.schema.sql.Session;
import dev.tailrace.schema.sql.Tokens;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column's definition. An attribute that it does not know cannot move a column, and is passed over. */
final class ColumnParser {
    private final Tokens tokens;
    private final String name;
    private final List<Key> keys = new ArrayList<>();
    private String charset = "";
    private boolean unsigned;
    private @Nullable String generation;
    private boolean stored;
    private boolean references;
    private @Nullable DefaultSpec value;
    private @Nullable String collation;
    private boolean versioned;
    private boolean invisible;
    private boolean counts;
    private @Nullable Boolean nullable;
    private Role role = Role.DATA;
    private @Nullable String after;

    ColumnParser(Tokens tokens) {
        this.tokens = tokens;
        this.name = columnName(tokens);
    }

    /** MariaDB and MySQL 5.7 accept a table's name in front, or just its dot. */
    static String columnName(Tokens tokens) {
        tokens.accept(".");
        String name = tokens.name();
        while (tokens.accept(".")) {
            name = tokens.name();
        }
        return name;
    }

    ColumnSpec parse() {
        TypeParser.Parsed parsed = type();
        DataType type = parsed.type();
        charset = type.charset();
        while (!tokens.atItemEnd() && !tokens.at("PARTITION") && !tokens.at("REMOVE", "PARTITIONING")) {
            if (!typeAttribute() && !constraint() && !placement()) {
                tokens.skip();
            }
        }
        boolean implicitlyNotNull = role != Role.DATA
                || (type.name() == TypeName.TIMESTAMP
                        && generation == null
                        && !tokens.session().explicitTimestampDefaults());
        DataType full = new DataType(
                type.name(),
                type.length(),
                type.scale(),
                unsigned && type.name() != TypeName.YEAR,
                TextTypes.hasCharset(type.name()) ? charset : "",
                type.labels());
        return new ColumnSpec(
                name,
                full,
                parsed.characters(),
                nullable != null ? nullable : !implicitlyNotNull,
                role,
                keys,
                after,
                valueOf(type),
                collation,
                tokens.session());
    }

    private DefaultSpec valueOf(DataType type) {
        Session session = tokens.session();
        if (generation != null) {
            return new DefaultSpec(stored ? ValueSource.STORED : ValueSource.VIRTUAL, generation, false, session);
        } else if (counts) {
            return DefaultSpec.of(ValueSource.AUTO_INCREMENT, session);
        }
        // Such a TIMESTAMP gets a default that depends on the table's other columns.
        boolean implicit = type.name() == TypeName.TIMESTAMP
                && !session.explicitTimestampDefaults()
                && !Boolean.TRUE.equals(nullable);
        return value != null ? value : DefaultSpec.of(implicit ? ValueSource.UNKNOWN : ValueSource.NONE, session);
    }

    /** What the column that has been read says of its table as a whole. */
    List<Clause> tableClauses() {
        List<Clause> clauses = new ArrayList<>(versioned ? List.of(new Clause.Versioning(true)) : List.of());
        if (isRowId(name, tokens.session())) {
            clauses.add(new Clause.InvisibleRowId(invisible && counts));
        }
        if (references) {
            // Some servers make a foreign key of it, with an index, and others ignore it.
            clauses.add(new Clause.ForgetForeignKeys());
            clauses.add(new Clause.AddIndex(name));
        }
        return clauses;
    }

    static boolean isRowId(String column, Session session) {
        return session.names().sameColumn(column, DeclaredTable.ROW_ID)
                && session.server().has(Trait.GENERATED_PRIMARY_KEYS);
    }

    private TypeParser.Parsed type() {
        if (!tokens.accept("SERIAL")) {
            return new TypeParser(tokens).parse();
        }
        unsigned = true;
        serial();
        return new TypeParser.Parsed(DataType.of(TypeName.BIGINT), 0);
    }

    private void serial() {
        counts = true;
        nullable = false;
        keys.add(Key.uniqueOn("", name));
    }

    private boolean typeAttribute() {
        collation = tokens.at("COLLATE") ? OptionParser.comingCollation(tokens) : collation;
        String named = OptionParser.charset(tokens);
        if (named != null) {
            charset = named.isEmpty() || named.equals(Clause.DATABASE_CHARSET) ? charset : named;
        } else if (tokens.acceptAny("UNSIGNED", "ZEROFILL")) {
            unsigned = true;
        } else if (tokens.accept("BYTE")) {
            charset = CharacterSets.BINARY;
        } else if (tokens.accept("ASCII")) {
            charset = "latin1";
        } else if (tokens.accept("UNICODE")) {
            charset = "ucs2";
        } else if (tokens.accept("AS", "ROW")) {
            role = tokens.next().is("START") ? Role.ROW_START : Role.ROW_END;
        } else if (tokens.accept("AS")) {
            generation = tokens.at("(") ? new DefaultParser(tokens).expression() : "";
        } else if (tokens.acceptAny("STORED", "PERSISTENT")) {
            stored = true;
        } else if (tokens.accept("BINARY")) {
            collation = collation == null ? ColumnSpec.BINARY_COLLATION : collation;
        } else if (tokens.accept("WITH", "SYSTEM", "VERSIONING")) {
            versioned = true;
        } else if (tokens.accept("INVISIBLE")) {
            invisible = true;
        } else {
            return false;
        }
        return true;
    }

    private boolean constraint() {
        if (tokens.accept("SERIAL", "DEFAULT")) {
            serial();
        } else if (tokens.accept("AUTO_INCREMENT")) {
            counts = true;
            nullable = false;
        } else if (tokens.accept("NOT", "NULL")) {
            nullable = false;
        } else if (tokens.accept("NULL")) {
            nullable = true;
        } else if (tokens.accept("PRIMARY", "KEY") || tokens.accept("KEY")) {
            nullable = false;
            keys.removeIf(Key::isPrimary);
            keys.add(Key.uniqueOn(Key.PRIMARY, name));
        } else if (tokens.accept("UNIQUE")) {
            tokens.accept("KEY");
            keys.add(Key.uniqueOn("", name));
        } else if (tokens.accept("DEFAULT")) {
            value = new DefaultParser(tokens).value();
        } else if (tokens.accept("REFERENCES")) {
            references = true;
            tokens.skip();
        } else if (tokens.acceptAny("CONSTRAINT", "SET", "=")) {
            // What follows is a name or a value, even if it reads FIRST or NULL.
            tokens.skip();
        } else {
            return false;
        }
        return true;
    }

    private boolean placement() {
        if (tokens.accept("FIRST")) {
            after = "";
        } else if (tokens.accept("AFTER")) {
            after = tokens.name();
        } else {
            return false;
        }
        return true;
    }
}
