package dev.tailrace.json;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import org.jspecify.annotations.Nullable;

/** The default format. A key is an object of the primary key's columns. */
record TailraceDialect(boolean embedJson, @Nullable String source) implements Dialect {
    @Override
    public Envelope values(JsonOutput out) {
        return new TailraceEnvelope(out, new RowWriter(out, embedJson), source);
    }

    @Override
    public Envelope keys(JsonOutput out) {
        return new RecordKeys(
                out, new RowWriter(out, embedJson)::writeKey, marker -> "\"marker\":\"" + marker.type() + "\"");
    }

    /** A consumer of one table that missed its TRUNCATE would keep rows that are gone. */
    @Override
    public boolean isAboutRows(ChangeEvent event) {
        return Dialect.super.isAboutRows(event) || (event.type() == ChangeType.TRUNCATE && event.table() != null);
    }
}
