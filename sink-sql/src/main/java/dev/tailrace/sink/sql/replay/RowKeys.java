package dev.tailrace.sink.sql.replay;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.sql.SqlBuffer;
import dev.tailrace.sql.mysql.MySqlLiterals;
import java.util.List;

/** Makes texts that are equal just for rows with the same bytes in some columns. For one thread. */
final class RowKeys {
    private final SqlBuffer buffer = new SqlBuffer();
    private final MySqlLiterals literals = new MySqlLiterals(buffer);
    private final List<Column> key;

    /** @param key empty for all columns */
    RowKeys(List<Column> key) {
        this.key = key;
    }

    String of(Row row) {
        buffer.cutTo(0);
        if (key.isEmpty()) {
            literals.writeTuple(row);
        }
        for (int i = 0; i < key.size(); i++) {
            row.accept(key.get(i), literals);
            buffer.put(',');
        }
        return buffer.toString();
    }
}
