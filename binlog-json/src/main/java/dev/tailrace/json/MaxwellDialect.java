package dev.tailrace.json;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Maxwell's messages.
 *
 * @param positions whether each says where its transaction is in the log
 */
record MaxwellDialect(
        boolean embedJson,
        boolean ddl,
        boolean positions,
        @Nullable String source) implements Dialect {
    @Override
    public Envelope values(JsonOutput out) {
        return new MaxwellEnvelope(out, this);
    }

    @Override
    public Envelope keys(JsonOutput out) {
        MaxwellRows rows = new MaxwellRows(out, embedJson) {
            @Override
            String keyOf(Table table, Column column) {
                String key = JsonText.quote("pk." + column.name().toLowerCase(Locale.ROOT));
                return column.equals(table.primaryKey().get(0)) ? MaxwellEnvelope.names(table) + "," + key : key;
            }
        };
        // Maxwell's key has this member wherever it has no primary key.
        return new RecordKeys(out, rows::writeKey, marker -> "\"_uuid\":\"" + MaxwellEnvelope.typeOf(marker) + "\"");
    }
}
