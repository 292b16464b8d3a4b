package dev.tailrace.schema.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.table.TableName;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A schema as checkpoint entries, one for each database and table, so that a statement rewrites only its own. */
public final class StoredSchema {
    private static final String DATABASE = "schema/database/";
    private static final String TABLE = "schema/table/";

    private StoredSchema() {}

    /** Puts the checkpoint's databases and tables into an empty schema. */
    public static void restore(Checkpoint checkpoint, Schema schema) {
        // Thousands of tables may be alike, and comparing bytes is far quicker than reading them.
        Map<ByteBuffer, TableState> seen = new HashMap<>();
        for (String key : checkpoint.keys()) {
            try {
                if (key.startsWith(DATABASE)) {
                    String name = unescape(key.substring(DATABASE.length()));
                    schema.put(name, StateFormat.readDatabase(checkpoint.get(key)));
                } else if (key.startsWith(TABLE)) {
                    String[] parts = key.substring(TABLE.length()).split("/", 2);
                    TableName name = new TableName(unescape(parts[0]), unescape(parts[1]));
                    schema.put(name, readTable(checkpoint.get(key), seen));
                }
            } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new TailraceException(
                        "The checkpoint's entry " + key + " is damaged, or a newer Tailrace wrote it. Run the version"
                                + " that wrote it, or restore the checkpoint from a backup.",
                        e);
            }
        }
        schema.settle();
    }

    private static TableState readTable(byte[] bytes, Map<ByteBuffer, TableState> seen) throws IOException {
        TableState state = seen.get(ByteBuffer.wrap(bytes));
        if (state == null) {
            state = StateFormat.readTable(bytes);
            seen.put(ByteBuffer.wrap(bytes), state);
        }
        return state;
    }

    /** The entries for what has changed, after which the schema is settled. */
    public static List<CheckpointEntry> drain(Schema schema) {
        if (schema.databases.isSettled() && schema.tables.isSettled()) {
            return List.of();
        }
        List<CheckpointEntry> entries = new ArrayList<>();
        for (String name : schema.databases.changedKeys()) {
            DatabaseState state = schema.databases.now().get(name);
            entries.add(new CheckpointEntry(DATABASE + escape(name), state == null ? null : StateFormat.write(state)));
        }
        for (TableName name : schema.tables.changedKeys()) {
            TableState state = schema.tables.now().get(name);
            String key = TABLE + escape(name.database()) + "/" + escape(name.table());
            entries.add(new CheckpointEntry(key, state == null ? null : StateFormat.write(state)));
        }
        schema.settle();
        return entries;
    }

    private static String escape(String name) {
        return URLEncoder.encode(name, UTF_8);
    }

    private static String unescape(String name) {
        return URLDecoder.decode(name, UTF_8);
    }
}
