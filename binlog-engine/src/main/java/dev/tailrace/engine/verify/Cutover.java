package dev.tailrace.engine.verify;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.domain.table.TableName;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The steps by which a mirror takes its source's place, once the source's writers have stopped. */
public record Cutover(MirroredSource mirrored, VerifyProgress progress) {
    /** A column whose counter has been set. */
    public record Counter(TableName table, String column, BigInteger next) {}

    /**
     * Waits until the mirror has all that the source has logged by now, and has no copy due. Of several hosts, it waits
     * for each that answers.
     */
    public Position awaitEndOfSource() {
        progress.begin("waiting for the mirror");
        MirrorWatch watch = new MirrorWatch(mirrored);
        for (Position end : endsOfSource()) {
            if (!watch.await(end, any -> true)) {
                MirrorWatch.Standing standing = watch.now();
                throw new TailraceException(
                        "The mirror is not getting on. It stands at " + standing.position() + " with "
                                + standing.copies().size() + " copies due, and the source's binlog ends at " + end
                                + ". Start Tailrace, look in its log, or allow more time with --patience.");
            }
        }
        return watch.now().position();
    }

    private List<Position> endsOfSource() {
        List<Position> ends = new ArrayList<>();
        TransientException failure = null;
        for (ServerSettings server : mirrored.servers().members()) {
            try {
                ends.add(mirrored.endOf(server));
            } catch (TransientException e) {
                failure = e;
            }
        }
        if (ends.isEmpty()) {
            throw requireNonNull(failure);
        }
        return ends;
    }

    /** Makes the mirror number new rows as the source would have. Returns the counters that it has set. */
    public List<Counter> setCounters(Verification.Result verified) {
        progress.begin("setting counters");
        Map<Table, Column> numbered = new LinkedHashMap<>();
        for (TableReport report : verified.tables()) {
            Table table = requireNonNull(report.columns).table();
            TableDetails details = table.details();
            table.columns().stream()
                    .filter(column ->
                            details.column(column.name()).source() == ColumnDetails.ValueSource.AUTO_INCREMENT)
                    .forEach(column -> numbered.put(table, column));
        }
        Map<TableName, BigInteger> next = mirrored.source()
                .nextAutoIncrements(
                        verified.server(),
                        numbered.keySet().stream().map(Table::name).toList());
        List<Counter> set = new ArrayList<>();
        numbered.forEach((table, column) -> {
            BigInteger value = requireNonNull(next.get(table.name()));
            if (mirrored.reader().numberFrom(table, column, value)) {
                set.add(new Counter(table.name(), column.name(), value));
            }
        });
        return set;
    }
}
