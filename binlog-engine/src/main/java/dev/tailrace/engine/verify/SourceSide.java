package dev.tailrace.engine.verify;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.SnapshotMarker;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.stream.AffectedTables;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.ChangeConsumer;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.ReadPlace;
import dev.tailrace.domain.stream.SnapshotProgress;
import dev.tailrace.domain.stream.SnapshotRows;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.engine.rules.RuleStage;
import java.util.List;

/** Takes one attempt's stream: shows it to the snapshot, applies the rules, and hands each table's part to its comparison. */
final class SourceSide implements ChangeConsumer {
    /** Hears of a table's copy. */
    interface Copies {
        void started(TableComparison table);

        void ended(TableComparison table, Position at);
    }

    private final MirroredSource mirrored;
    private final ChangeStream.Reading stream;
    private final Comparisons tables;
    private final SightingSpool spool;
    private final Copies copies;
    private final VerifyProgress progress;
    private final RuleStage rules;
    private Position position;
    private String address = "";
    private boolean sawWrites;

    SourceSide(
            MirroredSource mirrored,
            ChangeStream.Reading stream,
            Position from,
            Comparisons tables,
            SightingSpool spool,
            Copies copies,
            VerifyProgress progress) {
        this.mirrored = mirrored;
        this.stream = stream;
        this.position = from;
        this.tables = tables;
        this.spool = spool;
        this.copies = copies;
        this.progress = progress;
        // Cascades are noted at each transaction's end, whatever the rules make of their parents.
        rules = new RuleStage(tables.rules(), true, (change, size) -> compare(change), any -> {});
    }

    Position position() {
        return position;
    }

    /** The one that the stream follows. */
    ServerSettings server() {
        return mirrored.servers().members().stream()
                .filter(member -> member.address().equals(address))
                .findFirst()
                .orElseThrow();
    }

    /** Whether any of the sink's tables has changed since the mirror's checkpoint. */
    boolean sawWrites() {
        return sawWrites;
    }

    void copyTables() {
        while (stream.snapshot().hasWork()) {
            ReadPlace place = stream.reader().place();
            if (place != null && stream.snapshot().wantsTurn(place)) {
                stream.snapshot().step(place).forEach(this::take);
            } else {
                take(stream.reader().next());
            }
        }
    }

    /** Takes what has come, or a part of it. A server drops a connection that is not read. False if nothing had. */
    boolean keepUp() {
        ReadPlace place = stream.reader().place();
        if (place != null && !place.moreHasArrived()) {
            return false;
        }
        take(stream.reader().next());
        return true;
    }

    void readUpTo(Position end) {
        for (ReadPlace place = stream.reader().place();
                place == null || !place.position().hasReached(end);
                place = stream.reader().place()) {
            take(stream.reader().next());
        }
    }

    private void take(StreamItem item) {
        if (item instanceof CommittedTransaction transaction) {
            while (stream.snapshot().holdsBack(transaction)) {
                stream.snapshot().stepBefore(transaction).forEach(this::take);
            }
            pass(transaction.decode(this));
        } else if (item instanceof Boundary boundary) {
            pass(boundary);
        } else if (item instanceof SnapshotRows part) {
            part.rows().accept(rules);
            if (part.stored() != null) {
                part.stored().complete(null);
            }
        } else if (item instanceof SnapshotProgress copy) {
            progress.reach(
                    copy.table() + " (tables left: " + copy.tablesLeft() + ")", copy.rows(), copy.estimatedRows());
        } else if (item instanceof StreamItem.Listed listed) {
            tables.noteListed(listed.tables());
        } else if (item instanceof StreamItem.InexactCopy inexact) {
            tables.noteInexactCopy(inexact.table());
        } else if (item instanceof StreamItem.Connected connected) {
            address = connected.address();
        }
    }

    @Override
    public void accept(ChangeEvent change, int size) {
        sawWrites = true;
        stream.snapshot().note(change, size);
        rules.accept(change, size);
    }

    @Override
    public void redefine(List<SchemaChange> statement) {
        rules.redefine(statement);
    }

    private void compare(ChangeEvent change) {
        if (change instanceof RowChange row) {
            TableComparison table = tables.of(row.definition());
            if (table != null) {
                table.add(row, spool);
            }
        } else if (change instanceof SnapshotMarker marker) {
            TableComparison table = tables.of(marker.definition());
            if (table != null && marker.type() == ChangeType.SNAPSHOT_START) {
                table.startCopy();
                copies.started(table);
            } else if (table != null) {
                table.endCopy();
                copies.ended(table, position);
            }
        }
    }

    private void pass(Boundary boundary) {
        position = boundary.position();
        rules.endTransaction();
        for (AffectedTables statement : boundary.statements()) {
            stream.snapshot().note(statement);
            tables.note(statement);
        }
        if (!boundary.cascades().reached().isEmpty()) {
            sawWrites = true;
            stream.snapshot().note(boundary.cascades());
            tables.noteCascades(boundary.cascades().reached());
        }
    }
}
