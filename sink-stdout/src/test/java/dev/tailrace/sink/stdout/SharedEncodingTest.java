package dev.tailrace.sink.stdout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.contract.Items;
import dev.tailrace.contract.MemoryBatch;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.output.StandardOutput;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Table;
import dev.tailrace.json.EventWriter;
import dev.tailrace.json.JsonFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedEncodingTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final StdoutSink sink =
            new StdoutSink(JsonFormat.DEFAULT, new StandardOutput(Channels.newChannel(printed), Path.of("")), 4);
    private final Items items = new Items();

    @ParameterizedTest
    @ValueSource(ints = {10, 20_000, 3_000_000})
    void linesOfAnyLengthKeepTheirOrder(int longest) throws IOException {
        List<ChangeEvent> all = new ArrayList<>();
        for (int size : new int[] {1, 127, 128, 1000, 300}) {
            List<ChangeEvent> events = new ArrayList<>();
            for (int i = 0; i < size; i++) {
                events.add(items.insert(all.size() + i, "x".repeat(i == 200 || longest < 100_000 ? longest : 1)));
            }
            sink.write(new MemoryBatch(events, List.of()));
            all.addAll(events);
        }

        assertThat(printed.toByteArray()).isEqualTo(onOneThread(all));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 249, 250, 400, 999})
    void aDamagedValueLetsOutExactlyTheLinesBeforeIt(int place) throws IOException {
        List<ChangeEvent> events = items.churn(new Random(1), 1000);
        events.set(place, failing(() -> {
            throw new DecodeException("The value is damaged.");
        }));

        assertThatThrownBy(() -> sink.write(new MemoryBatch(events, List.of()))).isInstanceOf(DecodeException.class);

        assertThat(printed.toByteArray()).isEqualTo(onOneThread(events.subList(0, place)));
    }

    @RepeatedTest(100)
    void noLineComesBeforeItsTurnWhenMemoryRunsOut() throws IOException {
        List<ChangeEvent> events = items.churn(new Random(1), 128);
        events.set(120, failing(() -> {
            throw new OutOfMemoryError();
        }));

        assertThatThrownBy(() -> sink.write(new MemoryBatch(events, List.of()))).isInstanceOf(OutOfMemoryError.class);

        assertThat(new String(onOneThread(events.subList(0, 120)), UTF_8)).startsWith(printed.toString(UTF_8));
    }

    @AfterEach
    void endHelpers() {
        sink.close();
    }

    private RowChange failing(Runnable decoding) {
        Row row = new Row() {
            @Override
            public Table table() {
                return Items.TABLE;
            }

            @Override
            public void accept(ValueVisitor visitor) {
                decoding.run();
            }
        };
        Transaction transaction = items.alter().transaction();
        return new RowChange(ChangeType.INSERT, Items.TABLE, null, row, null, transaction, 0, 0, 0, true);
    }

    private static byte[] onOneThread(List<ChangeEvent> events) throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        EventWriter writer = JsonFormat.DEFAULT.newWriter(lines);
        for (ChangeEvent event : events) {
            writer.write(event);
        }
        writer.flush();
        return lines.toByteArray();
    }
}
