package dev.tailrace.it.product;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;

/** One process, of the product or a peer. A wait that fails shows its stderr, and fails at once if the process has ended. */
public final class Run implements AutoCloseable {
    /** Strict, and exact: fractions stay decimal, and strings may be of any length. */
    public static final ObjectMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private final Path stdout;
    private final Path stderr;
    private final Process process;

    public Run(ProcessBuilder builder) {
        Path folder = Scratch.folder("run");
        stdout = folder.resolve("stdout");
        stderr = folder.resolve("stderr");
        process = Unchecked.get(builder.redirectOutput(stdout.toFile()).redirectError(stderr.toFile())::start);
    }

    public Process process() {
        return process;
    }

    public String stdout() {
        return Programs.text(stdout);
    }

    public String stderr() {
        return Programs.text(stderr);
    }

    /** The whole lines on stdout so far. */
    public List<String> lines() {
        String text = stdout();
        return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    }

    /** Those lines, parsed. */
    public List<JsonNode> events() {
        return lines().stream()
                .map(line -> Unchecked.get(() -> JSON.readTree(line)))
                .toList();
    }

    /** The events that carry a row, so without DDL and other statements. */
    public List<JsonNode> rows() {
        return events().stream().filter(event -> event.has("after")).toList();
    }

    /** Waits for at least this many events, and returns all so far. */
    public List<JsonNode> awaitEvents(int count) {
        await(count + " events", () -> lines().size() >= count);
        return events();
    }

    /** Waits for at least this many row events, and returns all so far. */
    public List<JsonNode> awaitRows(int count) {
        await(count + " rows", () -> rows().size() >= count);
        return rows();
    }

    public Run awaitLog(String text) {
        return await("'" + text + "' on stderr", () -> stderr().contains(text));
    }

    public Run await(String what, BooleanSupplier condition) {
        Await.until(() -> what + "\n" + this, () -> {
            boolean ended = !process.isAlive();
            boolean met = condition.getAsBoolean();
            if (ended && !met) {
                throw new AssertionError("The process ended before " + what + "\n" + this);
            }
            return met;
        });
        return this;
    }

    /** Waits for the process to end, and returns its exit status. */
    public int awaitExit() {
        Await.until(() -> "the process to end\n" + this, () -> !process.isAlive());
        return process.exitValue();
    }

    public Run awaitSuccess() {
        if (awaitExit() != 0) {
            throw new AssertionError("The process failed\n" + this);
        }
        return this;
    }

    /** Sends SIGTERM, and returns the exit status. */
    public int terminate() {
        process.destroy();
        return awaitExit();
    }

    /** Sends SIGHUP, and does not wait. */
    public Run hangUp() {
        return signal("HUP");
    }

    /** @param name such as STOP */
    public Run signal(String name) {
        Programs.run("sh", "-c", "kill -" + name + " " + process.pid());
        return this;
    }

    /** Sends SIGHUP, and returns the line of the log that says how the reload ended. */
    public String reload() {
        int before = reloadOutcomes().size();
        hangUp().await("the reload to end", () -> reloadOutcomes().size() > before);
        return reloadOutcomes().get(before);
    }

    private List<String> reloadOutcomes() {
        return stderr().lines()
                .filter(line -> line.contains("event=reloaded") || line.contains("event=reload_refused"))
                .toList();
    }

    /** Ends the process as {@code kill -9} does. */
    public void kill() {
        // In a long round, onExit could wait for another process that has since got the same id.
        Unchecked.run(process.destroyForcibly()::waitFor);
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        kill();
    }

    @Override
    public String toString() {
        String state = process.isAlive() ? "running" : "exit status " + process.exitValue();
        return state + ", " + lines().size() + " lines on stdout, stderr:\n" + stderr();
    }
}
