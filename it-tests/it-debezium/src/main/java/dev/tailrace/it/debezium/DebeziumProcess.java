package dev.tailrace.it.debezium;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.debezium.engine.ChangeEvent;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.format.Json;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Debezium's embedded engine, printing JSON lines. Its argument is how many rows to print, or one of two words. */
public final class DebeziumProcess {
    /** Takes the first snapshot, of one row, then stops in good order so that the position is stored. */
    private static final String SNAPSHOT = "snapshot";

    /** Prints each record's topic and key with its value, and never stops. */
    private static final String RECORDS = "records";

    private final PrintStream out =
            new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16));
    private final CompletableFuture<Boolean> done = new CompletableFuture<>();
    private final boolean records;
    private @Nullable KafkaOutput kafka;
    private long rowsLeft;

    private DebeziumProcess(String goal) {
        records = goal.equals(RECORDS);
        rowsLeft = records ? Long.MAX_VALUE : goal.equals(SNAPSHOT) ? 1 : Long.parseLong(goal);
    }

    public static void main(String[] arguments) throws IOException {
        boolean snapshot = arguments[0].equals(SNAPSHOT);
        DebeziumProcess process = new DebeziumProcess(arguments[0]);
        DebeziumEngine<?> engine = process.start();
        boolean succeeded = process.done.join();
        if (snapshot && succeeded) {
            engine.close();
        }
        // The time that the engine takes to stop is not held against it.
        Runtime.getRuntime().halt(succeeded ? 0 : 1);
    }

    private DebeziumEngine<?> start() throws IOException {
        Properties settings = new Properties();
        try (Reader file = Files.newBufferedReader(Path.of("debezium.properties"))) {
            settings.load(file);
        }
        kafka = settings.containsKey(KafkaOutput.TOPICS) ? new KafkaOutput(settings) : null;
        DebeziumEngine<?> engine = DebeziumEngine.create(Json.class)
                .using(settings)
                .using((success, message, error) -> {
                    if (!success) {
                        System.err.println(message);
                    }
                    done.complete(false);
                })
                .notifying(this::deliver)
                .build();
        new Thread(engine).start();
        return engine;
    }

    private void deliver(
            List<ChangeEvent<String, String>> batch,
            DebeziumEngine.RecordCommitter<ChangeEvent<String, String>> committer)
            throws InterruptedException {
        for (ChangeEvent<String, String> event : batch) {
            if (kafka != null) {
                kafka.send(event);
            } else {
                print(event);
            }
            committer.markProcessed(event);
        }
        out.flush();
        committer.markBatchFinished();
        rowsLeft -= batch.size();
        if (rowsLeft <= 0) {
            if (kafka != null) {
                kafka.flush();
            }
            done.complete(true);
        }
    }

    private void print(ChangeEvent<String, String> event) {
        String line = records
                ? "{\"topic\":\"%s\",\"key\":%s,\"value\":%s}"
                        .formatted(event.destination(), event.key(), event.value())
                : event.value();
        out.writeBytes(line.getBytes(UTF_8));
        out.write('\n');
    }
}
