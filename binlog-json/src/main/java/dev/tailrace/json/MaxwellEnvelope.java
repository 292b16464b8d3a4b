package dev.tailrace.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SnapshotMarker;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableCache;

/**
 * Maxwell's value for an event. XA transactions, and tables without transactions, have no {@code xid}. The format was
 * compared with Maxwell 1.45, built on release 0.30.1 of its binlog library.
 */
final class MaxwellEnvelope implements Envelope {
    private static final Fragment XID = new Fragment(",\"xid\":");
    private static final Fragment XOFFSET = new Fragment(",\"xoffset\":");
    private static final Fragment COMMIT = new Fragment(",\"commit\":true");
    private static final Fragment DATA = new Fragment(",\"data\":");
    private static final byte[] OLD = ",\"old\":".getBytes(UTF_8);
    private static final Fragment INSERT = type("insert");
    private static final Fragment UPDATE = type("update");
    private static final Fragment DELETE = type("delete");
    private static final Fragment BOOTSTRAP = type("bootstrap-insert");

    private final JsonOutput out;
    private final MaxwellDialect options;
    private final MaxwellRows rows;
    private final Fragment ending;
    private final TableCache<Fragment> heads = new TableCache<>() {
        @Override
        protected Fragment prepare(Table table) {
            return new Fragment("{" + names(table));
        }
    };

    MaxwellEnvelope(JsonOutput out, MaxwellDialect options) {
        this.out = out;
        this.options = options;
        ending = Envelope.ending(options.source());
        rows = new MaxwellRows(out, options.embedJson());
    }

    /** The first two fields of a row's key and of its value. */
    static String names(Table table) {
        return "\"database\":" + JsonText.quote(table.name().database()) + ",\"table\":"
                + JsonText.quote(table.name().table());
    }

    static String typeOf(SnapshotMarker marker) {
        return marker.type() == ChangeType.SNAPSHOT_START ? "bootstrap-start" : "bootstrap-complete";
    }

    private static Fragment type(String name) {
        return new Fragment(",\"type\":\"" + name + "\",\"ts\":");
    }

    /** Maxwell says nothing of a TRUNCATE or a STATEMENT, but they change rows. */
    @Override
    public boolean includes(ChangeEvent event) {
        return options.ddl() || event.type() != ChangeType.DDL;
    }

    @Override
    public void write(ChangeEvent event) {
        if (event instanceof RowChange change) {
            writeRow(change);
        } else if (event instanceof SnapshotMarker marker) {
            out.raw(heads.get(marker.definition()));
            out.raw(type(typeOf(marker)));
            out.number(marker.timestamp());
            out.raw(",\"data\":{}");
        } else {
            MaxwellStatements.write(out, (StatementChange) event);
            if (options.positions()) {
                writePosition(event.transaction());
            }
        }
        out.raw(ending);
    }

    private void writeRow(RowChange change) {
        out.raw(heads.get(change.definition()));
        if (change.originalSql() != null) {
            out.raw(",\"query\":");
            out.string(change.originalSql());
        }
        out.raw(
                switch (change.type()) {
                    case INSERT -> INSERT;
                    case UPDATE -> UPDATE;
                    case DELETE -> DELETE;
                    default -> BOOTSTRAP;
                });
        out.number(change.timestamp());
        if (change.type() != ChangeType.SNAPSHOT) {
            writeTransaction(change);
        }
        out.raw(DATA);
        Row before = change.before();
        Row after = change.after();
        if (before != null && after != null) {
            rows.writeWithSrids(after.over(before));
            rows.writeChanged(OLD, before, after);
        } else {
            rows.writeWithSrids(after != null ? after : requireNonNull(before));
        }
    }

    private void writeTransaction(RowChange change) {
        Transaction transaction = change.transaction();
        if (transaction.xid() != Transaction.NO_XID) {
            out.raw(XID);
            out.number(transaction.xid());
        }
        if (change.last()) {
            out.raw(COMMIT);
        } else {
            out.raw(XOFFSET);
            out.number(change.ordinal());
        }
        if (options.positions()) {
            writePosition(transaction);
            out.raw(",\"server_id\":");
            out.number(transaction.serverId());
        }
    }

    private void writePosition(Transaction transaction) {
        out.raw(",\"position\":");
        out.string(transaction.position().toString());
        out.raw(",\"gtid\":");
        out.string(transaction.gtid() == null ? null : transaction.gtid().toString());
    }
}
