package dev.tailrace.sink.sql.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.sink.sql.destination.Dialect;
import dev.tailrace.sink.sql.destination.PrintedValues;
import dev.tailrace.sink.sql.destination.ReadBack;
import dev.tailrace.sink.sql.destination.TargetName;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Has PostgreSQL print its values itself. The binary form of COPY only frames the texts, and spares their escapes. */
final class PostgresReadBack implements ReadBack {
    /** A signature, flags, and the length of an extension. */
    private static final int COPY_HEADER = 19;

    private static final int WKB_HEADER = 5;
    private static final int EWKB_HAS_SRID = 0x2000_0000;

    /** Plain numbers come as their bits, since printing and parsing them would take most of the time. */
    private enum Form {
        INTEGER,
        REAL,
        PRINTED;

        static Form of(StoredColumn column) {
            return switch (column.type()) {
                case "smallint", "integer", "bigint" -> INTEGER;
                case "real", "double precision" -> REAL;
                default -> PRINTED;
            };
        }
    }

    private final PostgresSession session;
    private final Dialect dialect;

    PostgresReadBack(PostgresSession session) {
        this.session = session;
        dialect = session.dialect();
        session.execute(
                "SET enable_seqscan = on; SET lock_timeout = 0; SET DateStyle = ISO; SET IntervalStyle = postgres");
        session.commit();
    }

    @Override
    public void read(TargetName table, List<StoredColumn> columns, ValueVisitor values, Runnable endOfRow) {
        String select =
                columns.stream().map(this::printing).collect(joining(", ", "SELECT ", " FROM " + dialect.quote(table)));
        session.copyOut("COPY (" + select + ") TO STDOUT (FORMAT binary)", new Rows(columns, values, endOfRow));
    }

    private String printing(StoredColumn column) {
        String name = dialect.quote(column.name());
        if (Form.of(column) != Form.PRINTED) {
            return name;
        }
        return switch (column.type()) {
            case "text", "bytea" -> name;
            case "boolean" -> name + "::int::text";
            case "inet" -> "abbrev(" + name + ")";
            case "real[]" -> "array_to_string(" + name + ", ',', 'NULL')";
            // No label has a comma, so a member with one, or a NULL, must not pass for labels.
            case "text[]" ->
                "CASE WHEN strpos(array_to_string(" + name + ", '', ','), ',') > 0 THEN " + name
                        + "::text ELSE array_to_string(" + name + ", ',') END";
            default -> name + "::text";
        };
    }

    /** The server sends each row as one message. */
    private static final class Rows implements Consumer<byte[]> {
        private final Column[] columns;
        private final Form[] forms;
        private final ValueVisitor values;
        private final PrintedValues printed;
        private final Runnable endOfRow;
        private int start = COPY_HEADER;

        Rows(List<StoredColumn> stored, ValueVisitor values, Runnable endOfRow) {
            this.values = values;
            this.endOfRow = endOfRow;
            printed = new PrintedValues(values);
            columns = stored.stream().map(StoredColumn::source).toArray(Column[]::new);
            forms = stored.stream().map(Form::of).toArray(Form[]::new);
        }

        @Override
        public void accept(byte[] message) {
            ByteBuffer row = ByteBuffer.wrap(message).position(start);
            start = 0;
            if (row.getShort() < 0) {
                return;
            }
            for (int i = 0; i < columns.length; i++) {
                int length = row.getInt();
                if (length < 0) {
                    values.visitNull(columns[i]);
                } else if (forms[i] == Form.INTEGER) {
                    values.visitLong(
                            columns[i],
                            length == Long.BYTES
                                    ? row.getLong()
                                    : length == Integer.BYTES ? row.getInt() : row.getShort());
                } else if (forms[i] == Form.REAL) {
                    values.visitDouble(columns[i], length == Double.BYTES ? row.getDouble() : row.getFloat());
                } else {
                    push(columns[i], message, row.position(), length);
                    row.position(row.position() + length);
                }
            }
            endOfRow.run();
        }

        private void push(Column column, byte[] bytes, int offset, int length) {
            if (column.type().name().isSpatial() && length >= WKB_HEADER + Integer.BYTES) {
                pushGeometry(column, Arrays.copyOfRange(bytes, offset, offset + length));
            } else if (column.type().name() == TypeName.VECTOR) {
                pushVector(column, new String(bytes, offset, length, UTF_8));
            } else {
                printed.push(column, column.type().name() == TypeName.FLOAT, bytes, offset, length);
            }
        }

        private void pushGeometry(Column column, byte[] ewkb) {
            ByteBuffer header =
                    ByteBuffer.wrap(ewkb).order(ewkb[0] == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
            int type = header.getInt(1);
            if ((type & EWKB_HAS_SRID) == 0) {
                values.visitGeometry(column, 0, ewkb, 0, ewkb.length);
                return;
            }
            long srid = Integer.toUnsignedLong(header.getInt(WKB_HEADER));
            header.put(Integer.BYTES, ewkb[0]).putInt(WKB_HEADER, type & ~EWKB_HAS_SRID);
            values.visitGeometry(column, srid, ewkb, Integer.BYTES, ewkb.length - Integer.BYTES);
        }

        private void pushVector(Column column, String text) {
            String[] parts = text.replaceAll("^\\[|]$", "").split(",", -1);
            float[] vector = new float[parts.length];
            try {
                for (int i = 0; i < parts.length; i++) {
                    vector[i] = Float.parseFloat(parts[i]);
                }
                values.visitVector(column, vector);
            } catch (NumberFormatException notAVector) {
                byte[] utf8 = text.getBytes(UTF_8);
                values.visitText(column, utf8, 0, utf8.length);
            }
        }
    }

    @Override
    public void numberFrom(TargetName table, StoredColumn column, BigInteger next) {
        String altering = "ALTER TABLE " + dialect.quote(table) + " ALTER " + dialect.quote(column.name());
        if (sequenceOf(table, column) == null
                && Set.of("smallint", "integer", "bigint").contains(column.type())) {
            session.executeLong(altering + " SET NOT NULL");
            session.execute(altering + " ADD GENERATED BY DEFAULT AS IDENTITY");
        } else if (sequenceOf(table, column) == null) {
            String sequence =
                    dialect.quote(table.sibling(dialect.fitName(table.table() + "_" + column.name() + "_seq")));
            session.execute("CREATE SEQUENCE " + sequence + " OWNED BY " + dialect.quote(table) + "."
                    + dialect.quote(column.name()));
            session.execute(altering + " SET DEFAULT nextval(" + dialect.text(sequence) + ")");
        }
        session.execute("SELECT setval(" + dialect.text(requireNonNull(sequenceOf(table, column))) + ", " + next
                + "::bigint, false)");
    }

    /** The one that the column owns, or else one that its default names. */
    private @Nullable String sequenceOf(TargetName table, StoredColumn column) {
        String relation = dialect.text(dialect.quote(table));
        String name = dialect.text(column.name());
        return session.query("SELECT coalesce(pg_get_serial_sequence(" + relation + ", " + name + "),"
                        + " (SELECT min(refobjid::regclass::text) FROM pg_attrdef d"
                        + " JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum"
                        + " JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = d.oid"
                        + " JOIN pg_sequence ON refclassid = 'pg_class'::regclass AND seqrelid = refobjid"
                        + " WHERE adrelid = " + relation + "::regclass AND attname = " + name + "))")
                .get(0)
                .get(0);
    }
}
