package dev.tailrace.sink.sql.state;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.sink.sql.destination.Dialect;
import dev.tailrace.sink.sql.destination.DuplicateKeyException;
import dev.tailrace.sink.sql.destination.MirrorSettings;
import dev.tailrace.sink.sql.destination.Session;
import dev.tailrace.sink.sql.destination.TargetName;
import dev.tailrace.sql.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The one table in which all mirrors of a target keep named values, seen by one of them. */
public final class StateTable {
    private static final int STATEMENT_CHARACTERS = 1 << 18;

    private final Session session;
    private final Dialect dialect;
    private final TargetName name;
    private final String writer;

    public enum Kind {
        WRITER,
        CHECKPOINT,
        /** Its names are unique among all mirrors, so that no two can have one table. */
        TABLE,
        STEP;

        String stored() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private record StoredCheckpoint(Map<String, byte[]> values) implements Checkpoint {
        @Override
        public Set<String> keys() {
            return values.keySet();
        }

        @Override
        public byte[] get(String key) {
            return requireNonNull(values.get(key), key);
        }
    }

    public StateTable(Session session, MirrorSettings settings) {
        this.session = session;
        dialect = session.dialect();
        name = new TargetName(settings.stateSchema(), "state");
        writer = settings.writer();
    }

    public TargetName name() {
        return name;
    }

    public boolean exists() {
        return !session.catalogue().columns(name).isEmpty();
    }

    public void createIfAbsent() {
        if (!exists()) {
            session.createSchema(name.schema());
            session.create(dialect.createStateTable(name));
            session.commit();
        }
    }

    public Checkpoint checkpoint() {
        return new StoredCheckpoint(exists() ? read(Kind.CHECKPOINT) : Map.of());
    }

    /** In the order of their names. */
    public Map<String, byte[]> read(Kind kind) {
        Map<String, byte[]> values = new TreeMap<>();
        session.query("SELECT name, " + dialect.hexOf("data") + " FROM " + dialect.quote(name) + " WHERE kind = '"
                        + kind.stored() + "' AND sink = " + dialect.text(writer))
                .forEach(row -> values.put(row.get(0), HexFormat.of().parseHex(requireNonNull(row.get(1)))));
        return values;
    }

    /** The statements that store these values; a null removes one. */
    public List<String> put(Kind kind, Map<String, byte @Nullable []> values) {
        List<String> statements = new ArrayList<>();
        StringJoiner rows = new StringJoiner(", ");
        StringJoiner removed = new StringJoiner(", ");
        for (Map.Entry<String, byte @Nullable []> entry : values.entrySet()) {
            byte[] value = entry.getValue();
            if (value == null) {
                removed.add(idOf(kind, entry.getKey()));
            } else {
                rows.add(row(kind, entry.getKey(), value));
            }
            if (rows.length() > STATEMENT_CHARACTERS) {
                statements.add(inserting() + rows + dialect.replacingState());
                rows = new StringJoiner(", ");
            }
        }
        if (rows.length() > 0) {
            statements.add(inserting() + rows + dialect.replacingState());
        }
        if (removed.length() > 0) {
            statements.add("DELETE FROM " + dialect.quote(name) + " WHERE id IN (" + removed + ")");
        }
        return statements;
    }

    void write(Kind kind, String key, byte @Nullable [] value) {
        put(kind, Collections.singletonMap(key, value)).forEach(session::execute);
    }

    /** The other mirror that has this table, if any. */
    Optional<String> otherOwnerOf(String table) {
        return session
                .query("SELECT sink FROM " + dialect.quote(name) + " WHERE id = " + idOf(Kind.TABLE, table))
                .stream()
                .map(row -> requireNonNull(row.get(0)))
                .filter(owner -> !owner.equals(writer))
                .findFirst();
    }

    void claim(String table, byte[] value) {
        try {
            session.execute(inserting() + row(Kind.TABLE, table, value));
        } catch (DuplicateKeyException e) {
            throw new TransientException("Another mirror has just taken the table " + table + ".", e);
        }
    }

    private String inserting() {
        return "INSERT INTO " + dialect.quote(name) + " (id, sink, kind, name, data) VALUES ";
    }

    private String row(Kind kind, String key, byte[] value) {
        return "(" + idOf(kind, key) + ", " + dialect.text(writer) + ", '" + kind.stored() + "', " + dialect.text(key)
                + ", " + dialect.bytes(value) + ")";
    }

    private String idOf(Kind kind, String key) {
        return "'" + Names.hash(kind.stored() + "\0" + (kind == Kind.TABLE ? "" : writer) + "\0" + key, 64) + "'";
    }
}
