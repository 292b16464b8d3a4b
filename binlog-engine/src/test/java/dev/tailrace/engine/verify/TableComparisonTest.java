package dev.tailrace.engine.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.row.KeyRow;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.sink.MirrorReader;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.verify.Difference.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The comparison of one table, from its sightings to its report, with no server. */
class TableComparisonTest {
    private static final TableName NAME = new TableName("shop", "t");
    private static final List<Column> COLUMNS = List.of(
            new Column(0, "id", DataType.of(TypeName.INT), false),
            new Column(1, "a", DataType.of(TypeName.TEXT), false),
            new Column(2, "b", DataType.of(TypeName.TEXT), false));
    private static final Table KEYED = new Table(NAME, COLUMNS, COLUMNS.subList(0, 1), true);
    private static final Table KEYLESS = new Table(NAME, COLUMNS, List.of(), true);
    private static final Transaction ANY = new Transaction(null, new FilePosition("binlog.000001", 4), 1, 0);

    @TempDir
    Path folder;

    @Test
    void aMirrorAtAnyPositionIsEqualAndEachPlantedFaultIsFoundOnceHoweverLittleMemoryThereIs() {
        for (int seed = 0; seed < 6; seed++) {
            Random random = new Random(seed);
            Map<Integer, String> rows = new HashMap<>();
            IntStream.range(0, 3000).forEach(id -> rows.put(id, id + " a b"));
            Attempt attempt = new Attempt(KEYED, false, new TableReport(NAME));
            List<String> mirror = new ArrayList<>();
            int copiedAt = random.nextInt(500);
            int mirroredAt = random.nextInt(500);
            for (int step = 0; step < 500; step++) {
                if (step == copiedAt) {
                    attempt.copy(rows.values());
                }
                if (step == mirroredAt) {
                    mirror.addAll(rows.values());
                }
                int from = random.nextInt(60);
                int to = random.nextInt(4) == 0 ? random.nextInt(60) : from;
                String before = rows.remove(from);
                String after = rows.containsKey(to) || random.nextInt(5) == 0 ? null : to + " a" + step + " b";
                rows.compute(to, (id, old) -> after == null ? old : after);
                attempt.change(before, after);
            }
            attempt.mostBytes = seed % 2 == 0 ? 4 << 10 : 1 << 20;
            mirror.removeAll(List.of("100 a b", "101 a b"));
            mirror.addAll(List.of("101 a wrong", "102 a b", "9000 a b"));

            assertThat(attempt.against(mirror).proved().shown())
                    .as("seed " + seed)
                    .containsExactlyInAnyOrder(
                            new Difference(Kind.MISSING, "id=100", 1, List.of()),
                            new Difference(Kind.DIFFERENT, "id=101", 1, List.of("b")),
                            new Difference(Kind.EXTRA, "id=102", 1, List.of()),
                            new Difference(Kind.EXTRA, "id=9000", 1, List.of()));
        }
    }

    @Test
    void aRowThatKeepsChangingIsProvedWrongIfItHasNoneOfItsStates() {
        TableReport report = attempt(KEYED)
                .change("1 x b", "1 y b")
                .copy(List.of())
                .change("1 y b", "1 z b")
                .against(List.of("1 w b"));

        assertThat(report.proved().shown()).containsExactly(new Difference(Kind.DIFFERENT, "id=1", 1, List.of("a")));
    }

    @Test
    void aPartialImageLeavesARowUnsettledUntilTheMirrorIsReadAfterTheCopy() {
        for (String held : List.of("1 y b", "1 y wrong")) {
            TableReport report = attempt(KEYED)
                    .change("1", "1 x")
                    .copy(List.of("1 x b", "2 a b"))
                    .against(List.of("1 old b", "2 a b"));
            assertThat(report.verdict()).isEqualTo(TableReport.Verdict.UNSETTLED);

            new Attempt(KEYED, true, report)
                    .change("1", "1 y")
                    .copy(List.of("1 y b"))
                    .change("1", "1 z")
                    .against(List.of(held));

            assertThat(report.verdict())
                    .isEqualTo(held.equals("1 y b") ? TableReport.Verdict.EQUAL : TableReport.Verdict.DIFFERENT);
        }
    }

    @Test
    void afterACascadeNoDifferenceIsProvedAndALaterAttemptTakesOnlyTheSuspectedRows() {
        Attempt first = attempt(KEYED).copy(List.of("2 a b"));
        first.table.noteCascades(true);
        TableReport report = first.against(List.of("1 a b", "2 a b"));
        assertThat(report.verdict()).isEqualTo(TableReport.Verdict.UNSETTLED);
        assertThat(report.suspected().count(Kind.EXTRA)).isEqualTo(1);

        Attempt second = new Attempt(KEYED, true, report).copy(List.of("2 a b"));
        second.table.noteCascades(true);

        assertThat(second.against(List.of()).verdict()).isEqualTo(TableReport.Verdict.EQUAL);
    }

    @Test
    void whatNoCascadeCanExplainIsProvedOnceTheMirrorHasPassedTheCopy() {
        ForeignKey onA = new ForeignKey(
                "fk", List.of("a"), NAME, List.of("b"), ForeignKey.Action.CASCADE, ForeignKey.Action.CASCADE);
        List<ColumnDetails> plain = COLUMNS.stream()
                .map(column -> new ColumnDetails(column.name(), ColumnDetails.ValueSource.NONE, "", ""))
                .toList();
        Table child = KEYED.withDetails(any -> new TableDetails(plain, List.of(), List.of(onA)));
        Attempt attempt = new Attempt(child, true, new TableReport(NAME)).copy(List.of("1 a b", "2 a b", "3 a b"));
        attempt.table.noteCascades(true);

        TableReport report = attempt.against(List.of("1 moved b", "2 a wrong", "4 a b"));

        assertThat(report.proved().shown()).extracting(Difference::key).containsExactlyInAnyOrder("id=2", "id=4");
        assertThat(report.suspected().shown()).extracting(Difference::key).containsExactlyInAnyOrder("id=1", "id=3");
    }

    @Test
    void equalRowsOfAKeylessTableAreCountedAtTheMirrorsPosition() {
        Attempt attempt = attempt(KEYLESS)
                .change(null, "1 a b")
                .change("2 a b", "3 a b")
                .copy(List.of("1 a b", "1 a b", "1 a b", "3 a b"));
        attempt.still = true;

        assertThat(attempt.against(List.of("2 a b", "2 a b", "3 a b")).proved().shown())
                .containsExactlyInAnyOrder(
                        new Difference(Kind.MISSING, "id=1 a=\"a\" b=\"b\"", 2, List.of()),
                        new Difference(Kind.EXTRA, "id=2 a=\"a\" b=\"b\"", 1, List.of()),
                        new Difference(Kind.EXTRA, "id=3 a=\"a\" b=\"b\"", 1, List.of()));
    }

    @Test
    void documentsAreEqualWhateverTheirSpellingButNotWhateverTheirValues() {
        assertThat(json("{\"b\": [1e2, \"\\u00e9\"], \"a\": null}")).isEqualTo(json("{\"a\":null,\"b\":[100,\"é\"]}"));
        assertThat(Stream.of("[1, 2]", "[12]", "[\"1\", 2]", "[[1], 2]", "[1, 2.0000000000000000001]", "[1, 2")
                        .map(this::json))
                .doesNotHaveDuplicates();
    }

    private String json(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return new String(CanonicalJson.of(utf8, 0, utf8.length), UTF_8);
    }

    private Attempt attempt(Table table) {
        return new Attempt(table, false, new TableReport(NAME));
    }

    /** Rows are their first values, separated by spaces. */
    private final class Attempt implements MirrorReader {
        final TableComparison table;
        long mostBytes = SightingJoin.USUAL_BYTES_AT_ONCE;
        boolean still;

        private final Table definition;
        private final TableReport report;
        private final SightingSpool source = new SightingSpool(folder, 0);
        private Collection<String> held = List.of();

        Attempt(Table definition, boolean readAfterCopy, TableReport report) {
            this.definition = definition;
            this.report = report;
            table = new TableComparison(
                    0,
                    report,
                    new ComparedColumns(definition, shapeOf(definition)),
                    readAfterCopy,
                    new Findings.Allowance());
        }

        Attempt copy(Collection<String> rows) {
            table.startCopy();
            rows.forEach(row -> add(ChangeType.SNAPSHOT, null, row));
            table.endCopy();
            return this;
        }

        Attempt change(@Nullable String before, @Nullable String after) {
            add(
                    before == null ? ChangeType.INSERT : after == null ? ChangeType.DELETE : ChangeType.UPDATE,
                    before,
                    after);
            return this;
        }

        private void add(ChangeType type, @Nullable String before, @Nullable String after) {
            table.add(
                    new RowChange(
                            type,
                            definition,
                            before == null ? null : row(before),
                            after == null ? null : row(after),
                            null,
                            ANY,
                            0,
                            0,
                            0,
                            false),
                    source);
        }

        private Row row(String text) {
            List<String> values = List.of(text.split(" "));
            return requireNonNull(KeyRow.of(definition, List.of("id", "a", "b").subList(0, values.size()), values));
        }

        TableReport against(Collection<String> rows) {
            held = rows;
            try (source;
                    SightingSpool mirror = new SightingSpool(folder, 0)) {
                table.readMirror(this, mirror, () -> {});
                table.beginReport(still);
                new SightingJoin(List.of(table), folder, mostBytes).run(mirror, source, any -> {});
            }
            return report;
        }

        @Override
        public Coverage read(Table any, ValueVisitor values, Runnable endOfRow) {
            for (String text : held) {
                row(text).accept(values);
                endOfRow.run();
            }
            return new Coverage(true, List.of(), true);
        }

        @Override
        public Checkpoint checkpoint() {
            return CheckpointStore.NONE;
        }

        @Override
        public void close() {}
    }
}
