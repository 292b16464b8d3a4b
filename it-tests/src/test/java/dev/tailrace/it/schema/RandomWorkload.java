package dev.tailrace.it.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.jspecify.annotations.Nullable;

/**
 * Runs random DDL in two databases, with a write after each statement, and keeps what the server said at the time. The
 * statements are left in {@code target/random-ddl-SERVER.sql}.
 */
final class RandomWorkload implements AutoCloseable {
    private static final Pattern TABLE_WORD = Pattern.compile("(?i)\\bt(\\d|[ .]\\d|ä)");

    private static final Pattern RENAMES_TABLE = Pattern.compile("RENAME (?!COLUMN|INDEX)");

    /** @param cause the statement that came before it */
    private record Write(CatalogueTable table, String create, List<String> values, String cause) {}

    private final Random random;
    private final Database writer;
    private final Database other;
    private final Sql definer;
    private final RandomDdl generator;
    private final Path transcript;
    private final Map<String, CatalogueTable> tables = new TreeMap<>();
    private final List<Write> writes = new ArrayList<>();
    /** Rows just before an unlogged change. One that leaves their values alone may be announced ahead of them. */
    private final Set<Write> justBeforeUnlogged = Collections.newSetFromMap(new IdentityHashMap<>());

    private @Nullable Runnable look;
    private boolean unloggedAhead;

    RandomWorkload(Server server, Random random) {
        this.random = random;
        writer = server.newDatabase();
        other = server.newDatabase();
        transcript = Programs.inProject("it-tests/target").resolve("random-ddl-" + server.kind() + ".sql");
        Unchecked.run(() -> Files.writeString(transcript, ""));
        definer = writer.connect();
        writer.execute("SET sql_mode = '', time_zone = '+00:00'");
        generator = new RandomDdl(random, server.kind(), databases());
    }

    List<String> databases() {
        return List.of(writer.name(), other.name());
    }

    /**
     * From now on, some statements are not logged, and some have two readings. Only the catalogue tells what those did, so
     * the sink must look before the next.
     */
    void addStatementsThatNeedALook(Runnable sinksLook) {
        look = sinksLook;
    }

    /** Runs this many statements that the server accepts. */
    void run(int statements) {
        for (int accepted = 0; accepted < statements; ) {
            String settings = generator.settings();
            String statement = generator.next(List.copyOf(tables.values()), settings);
            boolean unlogged = random.nextInt(20) == 0
                    && statement.contains("ALTER TABLE")
                    && !RENAMES_TABLE.matcher(statement).find();
            boolean needsLook = unlogged || statement.contains("\\");
            if (needsLook && (look == null || (!unlogged && random.nextInt(5) > 0))) {
                continue;
            }
            if (unlogged) {
                prepareForUnlogged(statement);
            }
            settings += ", sql_log_bin = " + (unlogged ? 0 : 1);
            definer.execute(settings);
            boolean succeeded = succeeds(() -> definer.execute(statement));
            // A CREATE OR REPLACE that fails has still dropped its table.
            if (succeeded || statement.contains("OR REPLACE")) {
                String entry = settings + ";\n" + statement + (succeeded ? ";\n" : "; -- refused\n");
                Unchecked.run(() -> Files.writeString(transcript, entry, StandardOpenOption.APPEND));
                writeAfter(statement, settings, unlogged);
                if (needsLook) {
                    unloggedAhead = unlogged;
                    look.run();
                    unloggedAhead = false;
                }
            }
            accepted += succeeded ? 1 : 0;
        }
    }

    /** Leaves the sink behind by a row, which may have an id of its own. */
    private void prepareForUnlogged(String statement) {
        look.run();
        Set<String> named = namedIn(statement);
        for (CatalogueTable table : tables.values()) {
            if (named.contains(table.name()) && random.nextBoolean()) {
                writer.execute(random.nextBoolean() ? "FLUSH LOCAL TABLES " + table.qualifiedName() : "DO 0");
                if (write(table, "the row before " + statement)) {
                    justBeforeUnlogged.add(writes.get(writes.size() - 1));
                }
            }
        }
    }

    private static Set<String> namedIn(String statement) {
        return TABLE_WORD.matcher(statement).results().map(word -> word.group()).collect(Collectors.toSet());
    }

    boolean hasUnloggedChangeAhead() {
        return unloggedAhead;
    }

    /** What an operator would supply for the row that comes after this many, where a sink has stopped. */
    String definitionAfter(long rowsDelivered) {
        Write write = writes.get((int) rowsDelivered / 2);
        return "USE " + write.table.database() + ";\n" + write.create + ";\n";
    }

    /** What was written so far came before the product's start. */
    void forgetWrites() {
        writes.clear();
    }

    private void writeAfter(String statement, String settings, boolean unlogged) {
        Set<String> named = namedIn(statement);
        Map<String, CatalogueTable> before = Map.copyOf(tables);
        tables.clear();
        for (String database : databases()) {
            for (String name : writer.column("SHOW TABLES FROM " + database)) {
                CatalogueTable table = before.get(database + "." + name);
                if (table == null || named.contains(name)) {
                    table = CatalogueTable.read(writer, database, name);
                    boolean written = write(
                            table, settings + "; " + statement + "\nwhich found " + before.get(database + "." + name));
                    if (unlogged && !written) {
                        writer.execute("DROP TABLE " + table.qualifiedName()); // No row would make the sink look.
                        continue;
                    }
                }
                tables.put(database + "." + name, table);
            }
        }
    }

    /** Leaves the table empty, so that any later change of type is accepted. */
    private boolean write(CatalogueTable table, String cause) {
        String create =
                writer.rows("SHOW CREATE TABLE " + table.qualifiedName()).get(0).get("Create Table");
        boolean written =
                succeeds(() -> writes.add(new Write(table, create, SampleRows.insert(writer, table, random), cause)));
        if (written) {
            writer.execute("DELETE FROM " + table.qualifiedName());
        }
        return written;
    }

    private static boolean succeeds(Runnable statement) {
        try {
            statement.run();
            return true;
        } catch (IllegalStateException refused) {
            return false;
        }
    }

    int writeCount() {
        return writes.size();
    }

    /** Each row equals what SELECT gave, and the latest DDL event for its table equals the catalogue of that time. */
    void verify(Collection<JsonNode> events) {
        Map<String, JsonNode> definitions = new HashMap<>();
        Iterator<Write> expected = writes.iterator();
        SoftAssertions softly = new SoftAssertions();
        Write write = null;
        for (JsonNode event : events) {
            String table =
                    event.get("database").asText() + "." + event.get("table").asText();
            String type = event.get("type").asText();
            if (type.equals("DDL")) {
                definitions.put(table, Definitions.shapeIn(event));
            } else if (!type.equals("TRUNCATE")) {
                write = type.equals("INSERT") ? expected.next() : write;
                assertThat(table).as(write.cause).isEqualTo(write.table.database() + "." + write.table.name());
                if (definitions.containsKey(table) && !justBeforeUnlogged.contains(write)) {
                    softly.assertThat(definitions.get(table)).as(write.cause).isEqualTo(write.table.definition());
                }
                softly.assertThat(SampleRows.of(event.get(type.equals("INSERT") ? "after" : "before")))
                        .as(write.cause)
                        .isEqualTo(write.values);
            }
        }
        softly.assertAll();
        assertThat(expected).isExhausted();
    }

    @Override
    public void close() {
        definer.close();
        other.close();
        writer.close();
    }
}
