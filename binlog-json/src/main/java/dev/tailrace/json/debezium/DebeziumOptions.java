package dev.tailrace.json.debezium;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.Extras;
import dev.tailrace.domain.table.DataType;
import java.time.Duration;

/**
 * The choices that Debezium's messages leave.
 *
 * @param serverName Debezium's {@code topic.prefix}: {@code source.name}, and the start of each schema's name
 * @param ddl whether DDL gives schema change messages
 * @param truncates whether a TRUNCATE is an envelope with {@code op} t, rather than DDL
 * @param columnDefaults whether a field's schema has its column's default
 * @param transactionMetadata whether envelopes name their transaction, and BEGIN and END messages enclose it
 * @param heartbeatInterval zero for no heartbeats
 */
public record DebeziumOptions(
        String serverName,
        Decimals decimals,
        UnsignedBigint unsignedBigint,
        Dates dates,
        boolean ddl,
        boolean truncates,
        TimePrecision timePrecision,
        Binary binary,
        boolean columnDefaults,
        boolean transactionMetadata,
        Duration heartbeatInterval) {

    public static final DebeziumOptions DEFAULT = new DebeziumOptions(
            "tailrace",
            Decimals.PRECISE,
            UnsignedBigint.LONG,
            Dates.NUMBER,
            true,
            false,
            TimePrecision.ADAPTIVE,
            Binary.BYTES,
            false,
            false,
            Duration.ZERO);

    public enum Decimals {
        PRECISE,
        STRING,
        /** The nearest FLOAT64. */
        DOUBLE
    }

    public enum UnsignedBigint {
        /** An INT64, for which the upper half of the range is an outlier. */
        LONG,
        /** As a DECIMAL(20) would be. */
        PRECISE
    }

    /** For DATE, DATETIME and TIMESTAMP, which can hold days that no calendar has. */
    public enum Dates {
        /** Debezium's types, for which such a day is an outlier. */
        NUMBER,
        /** Plain strings, which hold them all. */
        STRING,
        /** Debezium's types, and such a day as null, or as the start of 1970 where the column is NOT NULL. */
        LOSSY
    }

    /** The types of DATE, TIME and DATETIME. TIMESTAMP is text in each. */
    public enum TimePrecision {
        /** Debezium's {@code adaptive_time_microseconds}: microseconds, but milliseconds up to DATETIME(3). */
        ADAPTIVE,
        /** Connect's own types, which drop all that is finer than a millisecond. */
        CONNECT,
        ISOSTRING,
        MICROSECONDS,
        NANOSECONDS;

        /** Whether a DATETIME of this type is a number of milliseconds. */
        boolean countsMillis(DataType dateTime) {
            return this == CONNECT || (this == ADAPTIVE && dateTime.scale() <= 3);
        }
    }

    /** For BINARY, VARBINARY and BLOB. All but the first make them strings. */
    public enum Binary {
        BYTES,
        BASE64,
        BASE64_URL_SAFE,
        HEX
    }

    /** Whether the event's message belongs in the topic of schema changes, and not in its table's. */
    public boolean isSchemaChange(ChangeEvent event) {
        return event instanceof StatementChange && !(event.type() == ChangeType.TRUNCATE && truncates);
    }

    /** What a sink must ask the engine for, to write these messages. */
    public Extras extras() {
        return new Extras(transactionMetadata, heartbeatInterval, true);
    }

    public static DebeziumOptions from(Settings settings) {
        boolean ddl = settings.flag("ddl").orElse(DEFAULT.ddl);
        String serverName = settings.text("server-name").orElse(DEFAULT.serverName);
        if (serverName.isBlank()) {
            throw settings.invalid("server-name", "must not be empty");
        }
        return new DebeziumOptions(
                settings.perSource(serverName, "."),
                settings.choice("decimals", Decimals.class).orElse(DEFAULT.decimals),
                settings.choice("unsigned-bigint", UnsignedBigint.class).orElse(DEFAULT.unsignedBigint),
                settings.choice("dates", Dates.class).orElse(DEFAULT.dates),
                ddl,
                // Leaving out DDL must not hide that a table lost its rows.
                settings.flag("truncates").orElse(!ddl),
                settings.choice("time-precision", TimePrecision.class).orElse(DEFAULT.timePrecision),
                settings.choice("binary", Binary.class).orElse(DEFAULT.binary),
                settings.flag("column-defaults").orElse(DEFAULT.columnDefaults),
                settings.flag("transaction-metadata").orElse(DEFAULT.transactionMetadata),
                settings.duration("heartbeat-interval").orElse(DEFAULT.heartbeatInterval));
    }
}
