package dev.tailrace.engine.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.source.Repairs;
import dev.tailrace.domain.table.TableName;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The fields of a request for repairs, as docs/stored-formats.md describes them. */
final class RepairFormat {
    private static final String TABLE = "table";
    private static final String EXTRA = "extra";
    private static final String WRONG = "wrong";

    private RepairFormat() {}

    static List<String> encode(Repairs repairs) {
        List<String> fields = new ArrayList<>();
        repairs.byTable().forEach((table, rows) -> {
            List<String> names = new ArrayList<>(List.of(table.database(), table.table()));
            names.addAll(rows.keyColumns());
            fields.add(field(TABLE, names));
            rows.extra().forEach(key -> fields.add(field(EXTRA, key)));
            rows.wrong().forEach(key -> fields.add(field(WRONG, key)));
        });
        return fields;
    }

    private static String field(String kind, List<String> words) {
        return words.stream().map(word -> URLEncoder.encode(word, UTF_8)).collect(joining(" ", kind + " ", ""));
    }

    /** @throws IllegalArgumentException if they are damaged */
    static Repairs decode(List<String> fields) {
        Map<TableName, Repairs.Rows> byTable = new HashMap<>();
        Repairs.Rows rows = null;
        for (String field : fields) {
            List<String> words = Stream.of(field.split(" ", -1))
                    .map(word -> URLDecoder.decode(word, UTF_8))
                    .toList();
            String kind = words.get(0);
            if (kind.equals(TABLE) && words.size() >= 3) {
                rows = new Repairs.Rows(words.subList(3, words.size()), new ArrayList<>(), new ArrayList<>());
                byTable.put(new TableName(words.get(1), words.get(2)), rows);
            } else if (rows != null
                    && words.size() == 1 + rows.keyColumns().size()
                    && List.of(EXTRA, WRONG).contains(kind)) {
                (kind.equals(EXTRA) ? rows.extra() : rows.wrong()).add(words.subList(1, words.size()));
            } else {
                throw new IllegalArgumentException();
            }
        }
        return new Repairs(byTable);
    }
}
