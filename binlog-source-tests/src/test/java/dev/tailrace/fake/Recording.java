package dev.tailrace.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.verification.EventVerifier;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** What one real server logged for the {@link Script}, and what it said of itself after each step. */
public enum Recording {
    MARIADB_10_5("mariadb-10.5"),
    MARIADB_10_11("mariadb"),
    MARIADB_11_8("mariadb-11.8"),
    /** The only one without GTIDs, and without compression. */
    MYSQL_5_7("mysql-5.7"),
    MYSQL_8_0("mysql-8.0"),
    MYSQL_8_4("mysql-8.4"),
    MYSQL_9("mysql-9");

    /** The server's state after a step. */
    public record Step(String name, String file, long offset, String gtids, Map<String, Table> tables) {
        public FilePosition end() {
            return new FilePosition(file, offset);
        }
    }

    /**
     * @param create the answer to SHOW CREATE TABLE
     * @param altered its CREATE_TIME, in seconds since 1970
     * @param rows the answer to SELECT *
     */
    public record Table(String create, long altered, List<Map<String, String>> rows) {
        String key() {
            return create.replaceAll("(?s).*PRIMARY KEY \\(`(\\w+)`\\).*", "$1");
        }
    }

    private final Map<String, Step> steps = new LinkedHashMap<>();
    private final Map<String, byte[]> files = new TreeMap<>();
    private final List<RecordedEvent> events = new ArrayList<>();

    Recording(String folder) {
        Map<String, Table> tables = new TreeMap<>();
        for (Step step : Json.steps(resource(folder + "/steps.jsonl"))) {
            tables.putAll(step.tables());
            steps.put(
                    step.name(),
                    new Step(step.name(), step.file(), step.offset(), step.gtids(), new TreeMap<>(tables)));
            files.computeIfAbsent(step.file(), file -> resource(folder + "/" + file));
        }
        files.forEach((name, content) -> events.addAll(RecordedEvent.allIn(name, content)));
    }

    public Step after(String step) {
        return Objects.requireNonNull(steps.get(step), step);
    }

    public List<Step> steps() {
        return List.copyOf(steps.values());
    }

    /** Oldest first. Each is closed. */
    public Map<String, byte[]> files() {
        return files;
    }

    public List<RecordedEvent> events() {
        return events;
    }

    /** What these two steps logged, and all between them. */
    public List<RecordedEvent> events(String first, String last) {
        int index = steps().indexOf(after(first));
        FilePosition from =
                index == 0 ? events.get(0).start() : steps().get(index - 1).end();
        return events.stream()
                .filter(event ->
                        !event.isBefore(from) && event.isBefore(after(last).end()))
                .toList();
    }

    public List<RecordedEvent> events(String step) {
        return events(step, step);
    }

    /** The event as a splitter takes it. */
    public Event verified(RecordedEvent event) {
        return EventVerifier.atFileStart(Event.owning(events.get(0).bytes().clone()))
                .verify(Event.owning(event.bytes().clone()));
    }

    public ServerVersion version() {
        return ServerVersion.parse(new String(events.get(0).bytes(), RecordedEvent.BODY_AT + 2, 50, UTF_8).trim());
    }

    public boolean hasGtids() {
        return !after("create").gtids().isEmpty();
    }

    public GtidPosition parseGtids(String text) {
        return version().mariaDb() ? MariaDbPosition.parse(text) : MySqlGtidSet.parse(text);
    }

    GtidPosition gtidsBefore(FilePosition position) {
        GtidPosition gtids = parseGtids("");
        for (RecordedEvent event : events) {
            gtids = event.gtid() != null && event.isBefore(position) ? gtids.with(event.gtid()) : gtids;
        }
        return gtids;
    }

    static byte[] resource(String name) {
        try (InputStream in = Recording.class.getResourceAsStream("/recorded/" + name)) {
            return Objects.requireNonNull(in, name).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A class of its own, since an enum's constructor cannot use its static fields. */
    private static final class Json {
        private static final ObjectMapper MAPPER = new ObjectMapper();

        static List<Step> steps(byte[] lines) {
            try {
                return MAPPER.readerFor(Step.class).<Step>readValues(lines).readAll();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
