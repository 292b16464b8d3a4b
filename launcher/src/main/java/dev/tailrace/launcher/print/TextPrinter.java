package dev.tailrace.launcher.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.launcher.terminal.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Prints for people: a heading for each transaction and statement, and a line for each change. */
final class TextPrinter implements ChangePrinter {
    private static final int MAX_HEADING = 1000;
    private static final String RED = "31";
    private static final String GREEN = "32";
    private static final String YELLOW = "33";
    private static final String MAGENTA = "35";
    private static final String BOLD = "1";
    private static final String DIM = "2";

    private final boolean colour;
    private final ZoneId zone;
    private final ValueText values = new ValueText();
    private final StringBuilder line = new StringBuilder();
    private @Nullable Transaction transaction;
    private @Nullable String statement;
    private String time = "";

    TextPrinter(boolean colour, ZoneId zone) {
        this.colour = colour;
        this.zone = zone;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A transaction's events share one instance.
    public void print(ChangeEvent change, OutputStream out) throws IOException {
        line.setLength(0);
        if (change.transaction() != transaction) {
            begin(change.transaction());
        }
        if (change instanceof RowChange row) {
            quote(row.originalSql());
            opening(row);
            row(row);
            if (!row.cascades().isEmpty()) {
                paint(DIM, "  may cascade to " + Printable.of(row.cascades().toString()));
            }
        } else if (change instanceof StatementChange sql) {
            opening(sql);
            line.append("  ").append(Printable.of(sql.statement()));
        }
        out.write(line.append('\n').toString().getBytes(UTF_8));
    }

    /** The time is the commit's, in the form that {@code --start-time} takes. */
    private void begin(Transaction next) {
        transaction = next;
        statement = null;
        time = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                Instant.ofEpochSecond(next.commitTime()).atZone(zone));
        heading("transaction " + next.id() + (next.gtid() == null ? "" : " at " + next.position())
                + (next.connectionId() == Transaction.NO_CONNECTION ? "" : ", connection " + next.connectionId()));
    }

    private void quote(@Nullable String sql) {
        if (!Objects.equals(sql, statement)) {
            statement = sql;
            heading(
                    sql == null
                            ? "(the statement was not logged)"
                            : sql.length() > MAX_HEADING ? sql.substring(0, MAX_HEADING) + "…" : sql);
        }
    }

    private void heading(String text) {
        paint(DIM, "# " + Printable.of(text));
        line.append('\n');
    }

    private void opening(ChangeEvent change) {
        line.append(time).append(' ');
        paint(
                switch (change.type()) {
                    case INSERT -> GREEN;
                    case UPDATE -> YELLOW;
                    case DELETE, TRUNCATE -> RED;
                    default -> MAGENTA;
                },
                change.type().name());
        if (change.database() != null) {
            line.append(' ');
            paint(BOLD, Printable.of(change.database() + (change.table() == null ? "" : "." + change.table())));
        }
    }

    /** An update that changes the key is listed under the old one. Without a key, only the whole row tells which. */
    private void row(RowChange change) {
        Row before = change.before();
        Row after = change.after();
        Row first = before != null ? before : requireNonNull(after);
        List<Column> columns = change.definition().columns();
        List<Column> key = change.definition().primaryKey();
        boolean update = before != null && after != null;
        for (Column column : key.isEmpty() && update ? columns : key) {
            field(" ", first, column);
        }
        String separator = "  ";
        for (Column column : columns) {
            boolean shown = (before != null && after != null)
                    ? difference(separator, before, after, column)
                    : !isIn(key, column) && field(separator, first, column);
            separator = shown ? ", " : separator;
        }
    }

    private static boolean isIn(List<Column> key, Column column) {
        for (int i = 0; i < key.size(); i++) {
            if (key.get(i).index() == column.index()) {
                return true;
            }
        }
        return false;
    }

    private boolean field(String separator, Row row, Column column) {
        if (!row.has(column)) {
            return false;
        }
        line.append(separator).append(Printable.of(column.name())).append('=');
        line.append(values.of(row, column).shown(0));
        return true;
    }

    private boolean difference(String separator, Row before, Row after, Column column) {
        if (!after.has(column) || (before.has(column) && !before.differs(column, after))) {
            return false;
        }
        ValueText.Spelled earlier = before.has(column) ? values.of(before, column) : null;
        ValueText.Spelled later = values.of(after, column);
        int from = earlier == null ? 0 : earlier.mismatch(later);
        line.append(separator).append(Printable.of(column.name())).append(": ");
        paint(RED, earlier == null ? "?" : earlier.shown(from));
        line.append(" -> ");
        paint(GREEN, later.shown(from));
        return true;
    }

    private void paint(String style, String text) {
        if (colour) {
            line.append("\033[").append(style).append('m').append(text).append("\033[0m");
        } else {
            line.append(text);
        }
    }
}
