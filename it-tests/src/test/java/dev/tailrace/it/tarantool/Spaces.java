package dev.tailrace.it.tarantool;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.mirror.MirrorTarget;
import dev.tailrace.it.server.Tarantool;
import java.util.ArrayList;
import java.util.List;

/** A space for each table. Some have a hash for their primary index, and some an index on the third field. */
record Spaces(Tarantool tarantool) implements MirrorTarget {
    @Override
    public boolean holdsEqualRows() {
        return false;
    }

    @Override
    public String prepare(String database, List<MirroredTable> tables) {
        StringBuilder keys = new StringBuilder(tarantool.sinkKeys() + ", mappings = [\n");
        for (int i = 0; i < tables.size(); i++) {
            MirroredTable table = tables.get(i);
            String space = database + "_" + table.name();
            tarantool.eval("box.schema.space.create('%s'):create_index('primary', {type = '%s'})"
                    .formatted(space, i % 3 == 0 ? "hash" : "tree"));
            if (i % 2 == 0) {
                tarantool.eval("box.space." + space
                        + ":create_index('third', {unique = false, parts = {{3, 'scalar', is_nullable = true}}})");
            }
            keys.append("{ database = %s, table = %s, space = %s, columns = %s }\n"
                    .formatted(database, table.name(), space, table.columns()));
        }
        return keys + "]";
    }

    @Override
    public List<List<String>> rows(String database, MirroredTable table) {
        List<List<String>> rows = new ArrayList<>();
        for (JsonNode tuple : tarantool.eval("return box.space." + database + "_" + table.name() + ":select()")) {
            List<String> row = new ArrayList<>();
            tuple.forEach(field -> row.add(field.asText()));
            rows.add(row);
        }
        return rows;
    }

    @Override
    public void crash() {
        tarantool.kill();
        tarantool.start();
    }
}
