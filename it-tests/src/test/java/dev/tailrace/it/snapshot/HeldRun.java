package dev.tailrace.it.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A run of the product that gets only as far as the test reads, which holds a snapshot in mid-table. */
final class HeldRun implements AutoCloseable {
    private final Process process;
    private final BufferedReader output;
    private final Path errors;
    private final List<JsonNode> events = new ArrayList<>();

    HeldRun(Tailrace tailrace) {
        errors = tailrace.folder().resolve("stderr");
        process = Unchecked.get(new ProcessBuilder(
                        Programs.inProject("bin/tailrace").toString(),
                        "run",
                        "-c",
                        tailrace.configFile().toString(),
                        "--until-caught-up")
                .redirectError(errors.toFile())::start);
        output = process.inputReader(UTF_8);
    }

    private void readAtMost(int count) {
        for (int i = 0; i < count; i++) {
            String line = Unchecked.get(output::readLine);
            if (line == null) {
                return;
            }
            events.add(Unchecked.get(() -> Run.JSON.readTree(line)));
        }
    }

    void read(int count) {
        int wanted = events.size() + count;
        readAtMost(count);
        assertThat(events.size()).as(this::stderr).isEqualTo(wanted);
    }

    JsonNode next() {
        read(1);
        return events.get(events.size() - 1);
    }

    /** All events of the run, which must succeed. */
    List<JsonNode> finish() {
        readAtMost(Integer.MAX_VALUE);
        assertThat(process.onExit().join().exitValue()).as(this::stderr).isZero();
        return events;
    }

    /** As {@code kill -9}. Returns all whole lines that the process wrote. */
    List<JsonNode> kill() {
        process.toHandle().destroyForcibly();
        List<String> rest = output.lines().toList();
        for (String line : rest) {
            if (line.endsWith("\"last\":true}") || line.endsWith("\"last\":false}")) {
                events.add(Unchecked.get(() -> Run.JSON.readTree(line)));
            }
        }
        return events;
    }

    String stderr() {
        return Programs.text(errors);
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
