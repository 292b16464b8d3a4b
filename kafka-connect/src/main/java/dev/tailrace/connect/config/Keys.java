package dev.tailrace.connect.config;

import static org.apache.kafka.common.config.ConfigDef.NO_DEFAULT_VALUE;
import static org.apache.kafka.common.config.ConfigDef.Type.BOOLEAN;
import static org.apache.kafka.common.config.ConfigDef.Type.INT;
import static org.apache.kafka.common.config.ConfigDef.Type.LIST;
import static org.apache.kafka.common.config.ConfigDef.Type.LONG;
import static org.apache.kafka.common.config.ConfigDef.Type.PASSWORD;
import static org.apache.kafka.common.config.ConfigDef.Type.STRING;

import dev.tailrace.connect.record.RecordOptions.PartialImages;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.SnapshotOptions;
import dev.tailrace.domain.source.SourceSettings;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.table.MatchCase;
import dev.tailrace.json.debezium.DebeziumOptions;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigDef.Validator;
import org.jspecify.annotations.Nullable;

/** Every setting. The names are those of the configuration file, which the engine's messages refer to. */
public final class Keys {
    static final String HOSTS = "source.hosts";
    static final String USER = "source.user";
    static final String USER_PASSWORD = "source.password";
    static final String SERVER_PUBLIC_KEY = "source.server-public-key";
    static final String FETCH_SERVER_PUBLIC_KEY = "source.fetch-server-public-key";
    static final String SERVER_ID = "source.server-id";
    static final String CONNECT_TIMEOUT = "source.connect-timeout.ms";
    static final String CATCH_UP_TIMEOUT = "source.catch-up-timeout.ms";
    static final String HEARTBEAT = "source.heartbeat.ms";
    static final String READ_TIMEOUT = "source.read-timeout.ms";
    static final String TLS_MODE = "source.tls.mode";
    static final String TLS_CA = "source.tls.ca";
    static final String TLS_CA_FOLDER = "source.tls.ca-folder";
    static final String TLS_FINGERPRINT = "source.tls.fingerprint";
    static final String TLS_CERTIFICATE = "source.tls.certificate";
    static final String TLS_KEY = "source.tls.key";
    static final String TLS_CIPHERS = "source.tls.ciphers";
    static final String TLS_VERSIONS = "source.tls.versions";
    static final String INCLUDE = "include";
    static final String EXCLUDE = "exclude";
    static final String MATCH_CASE = "match-case";
    static final String HASH_KEY = "hash-key";
    static final String START = "start";
    static final String STATEMENTS = "statements";
    static final String ORIGINAL_SQL = "original-sql";
    static final String SCHEMA = "schema";
    static final String SNAPSHOT_THREADS = "snapshot-threads";
    static final String SNAPSHOT_ROWS_PER_SECOND = "snapshot-rows-per-second";
    static final String SNAPSHOT_BYTES_PER_SECOND = "snapshot-bytes-per-second";
    static final String SNAPSHOT_WHEN_PURGED = "snapshot-when-purged";
    static final String SNAPSHOT_WHEN_STALE = "snapshot-when-stale";
    static final String TOPIC_PREFIX = "topic.prefix";
    static final String TOMBSTONES = "tombstones";
    static final String DDL = "ddl";
    static final String TRUNCATES = "truncates";
    static final String DECIMALS = "decimals";
    static final String TIME_PRECISION = "time-precision";
    static final String BINARY = "binary";
    static final String COLUMN_DEFAULTS = "column-defaults";
    static final String TRANSACTION_METADATA = "transaction-metadata";
    static final String HEARTBEAT_INTERVAL = "heartbeat-interval.ms";
    static final String UNSIGNED_BIGINT = "unsigned-bigint";
    static final String DATES = "dates";
    static final String AVRO_FIELD_NAMES = "avro-field-names";
    static final String AVRO_SCHEMA_NAMES = "avro-schema-names";
    static final String ESCAPE_TOPIC_NAMES = "escape-topic-names";
    static final String PARTIAL_IMAGES = "partial-images";
    static final String UNFIT_VALUES = "unfit-values";
    static final String READY_JSON = "ready-json";
    static final String CHECKPOINT_TOPIC = "checkpoint.topic";
    static final String CHECKPOINT_CLIENTS = "checkpoint.kafka.";

    private final ConfigDef definition = new ConfigDef();
    private String group = "";
    private int order;

    private Keys() {}

    public static ConfigDef definition() {
        Keys keys = new Keys();
        keys.source();
        keys.tls();
        keys.changes();
        keys.snapshots();
        keys.records();
        keys.conversion();
        keys.checkpoint();
        return keys.definition;
    }

    private void source() {
        group = "Source";
        add(
                HOSTS,
                LIST,
                NO_DEFAULT_VALUE,
                Validators.hosts(),
                "The server, or servers to fail over among, as HOST:PORT.");
        add(
                USER,
                STRING,
                NO_DEFAULT_VALUE,
                new ConfigDef.NonEmptyString(),
                "Needs REPLICATION SLAVE, REPLICATION CLIENT and SELECT.");
        add(USER_PASSWORD, PASSWORD, "", new ConfigDef.NonNullValidator(), "That user's password.");
        // Declared so that Connect and its consoles hide it.
        add("database.password", PASSWORD, null, null, "Debezium's key for the same.");
        add(SERVER_PUBLIC_KEY, STRING, null, Validators.path(), "The server's RSA key as PEM, for logins without TLS.");
        flag(FETCH_SERVER_PUBLIC_KEY, false, "Asks the server for that key, and so trusts whoever answers.");
        add(SERVER_ID, LONG, null, Validators.serverId(), "An id that no other replica has. The default is random.");
        millis(CONNECT_TIMEOUT, SourceSettings.CONNECT_TIMEOUT, "How long connecting may take.");
        millis(
                CATCH_UP_TIMEOUT,
                SourceSettings.CATCH_UP_TIMEOUT,
                "How long to wait for a server that lacks what Kafka has.");
        millis(HEARTBEAT, SourceSettings.HEARTBEAT, "How often an idle server shows that it is alive.");
        millis(READ_TIMEOUT, SourceSettings.READ_TIMEOUT, "How long a silent link is trusted.");
    }

    private void tls() {
        group = "TLS";
        choice(TLS_MODE, SourceSettings.TLS_MODE, "How the link is secured.");
        add(TLS_CA, STRING, null, Validators.path(), "A PEM file of certificates to trust, in place of the JVM's.");
        add(TLS_CA_FOLDER, STRING, null, Validators.path(), "A folder of such files.");
        add(TLS_FINGERPRINT, LIST, null, Validators.fingerprints(), "The SHA-256 of each certificate to trust.");
        add(TLS_CERTIFICATE, STRING, null, Validators.path(), "A PEM file with the client's certificate.");
        add(TLS_KEY, STRING, null, Validators.path(), "A PEM file with its key.");
        add(TLS_CIPHERS, LIST, "", new ConfigDef.NonNullValidator(), "In OpenSSL's names. The default is the JVM's.");
        add(TLS_VERSIONS, LIST, "", new ConfigDef.NonNullValidator(), "Such as TLSv1.3. The default is the JVM's.");
    }

    private void changes() {
        group = "Changes";
        add(INCLUDE, LIST, null, Validators.includes(), "Table patterns such as shop.*. The default is every table.");
        add(EXCLUDE, LIST, null, Validators.patterns(), "Table patterns to leave out.");
        choice(MATCH_CASE, MatchCase.FALSE, "Whether letter case counts in include and exclude.");
        add(HASH_KEY, PASSWORD, null, null, "The secret for the columns that a key rules.NAME.hash names.");
        add(
                START,
                STRING,
                null,
                Validators.start(),
                "Where to begin without a checkpoint: " + Start.FORMS
                        + ". The default is Debezium's offset, or else latest.");
        choice(STATEMENTS, Selection.Statements.STOP, "What to do with a change that was logged without its rows.");
        flag(ORIGINAL_SQL, false, "Fills source.query, where the server logs the statement.");
        add(
                SCHEMA,
                STRING,
                null,
                Validators.path(),
                "A file of CREATE statements, for tables that are not otherwise known.");
    }

    private void snapshots() {
        group = "Snapshots";
        add(
                SNAPSHOT_THREADS,
                INT,
                SnapshotOptions.DEFAULT.threads(),
                ConfigDef.Range.between(1, SnapshotOptions.MAX_THREADS),
                "How many SELECTs may run at once. The default depends on the worker's cores.");
        add(
                SNAPSHOT_ROWS_PER_SECOND,
                LONG,
                SnapshotOptions.UNLIMITED,
                ConfigDef.Range.atLeast(1),
                "Limits how fast rows are selected. The default is no limit.");
        add(
                SNAPSHOT_BYTES_PER_SECOND,
                LONG,
                SnapshotOptions.UNLIMITED,
                ConfigDef.Range.atLeast(1 << 10),
                "The same in bytes.");
        flag(SNAPSHOT_WHEN_STALE, false, "Copies a table again once its rows have changed without row events.");
        flag(
                SNAPSHOT_WHEN_PURGED,
                false,
                "Starts over with a snapshot if the server has purged binlog that is needed.");
    }

    private void records() {
        group = "Records";
        DebeziumOptions defaults = DebeziumOptions.DEFAULT;
        add(
                TOPIC_PREFIX,
                STRING,
                NO_DEFAULT_VALUE,
                Validators.topic(),
                "Rows go to PREFIX.DATABASE.TABLE, and DDL to PREFIX.");
        flag(TOMBSTONES, true, "Follows each delete with a record that has no value.");
        flag(DDL, defaults.ddl(), "Writes schema change records.");
        add(
                TRUNCATES,
                BOOLEAN,
                null,
                null,
                "Writes a TRUNCATE to its table's topic. The default is the opposite of ddl.");
        choice(DECIMALS, defaults.decimals(), "DECIMAL as Connect's Decimal, as a string or as a double.");
        choice(
                UNSIGNED_BIGINT,
                defaults.unsignedBigint(),
                "BIGINT UNSIGNED as an int64, or as a Decimal that holds every value.");
        choice(
                DATES,
                defaults.dates(),
                "Dates as numbers, as strings that hold zero dates too, or with those made null.");
        choice(TIME_PRECISION, defaults.timePrecision(), "The types of DATE, TIME and DATETIME.");
        choice(BINARY, defaults.binary(), "Binary columns as bytes, or as strings in this encoding.");
        flag(COLUMN_DEFAULTS, defaults.columnDefaults(), "Puts each column's default in its schema.");
        flag(
                TRANSACTION_METADATA,
                defaults.transactionMetadata(),
                "Numbers each transaction's rows, and writes BEGIN and END to PREFIX.transaction.");
        add(
                HEARTBEAT_INTERVAL,
                INT,
                0,
                ConfigDef.Range.atLeast(0),
                "How often to write to __debezium-heartbeat.PREFIX; 0 for never.");
        flag(AVRO_FIELD_NAMES, false, "Changes the names of columns that Avro would refuse.");
        flag(AVRO_SCHEMA_NAMES, true, "The same for the names of schemas.");
        flag(ESCAPE_TOPIC_NAMES, true, "Spells what a topic's name cannot have as _uXXXX, where Debezium writes _.");
    }

    private void conversion() {
        group = "Conversion";
        choice(PARTIAL_IMAGES, PartialImages.STOP, "What to do with a row of which the binlog has only some columns.");
        add(
                UNFIT_VALUES,
                STRING,
                null,
                Validators.unfitValues(),
                "For a zero date or a huge BIGINT UNSIGNED: stop, or string. Only JSON without schemas defaults to string.");
        flag(READY_JSON, false, "Writes JsonConverter's bytes itself, for ByteArrayConverter. That is much faster.");
    }

    private void checkpoint() {
        group = "Checkpoint";
        add(CHECKPOINT_TOPIC, STRING, null, Validators.topic(), "A compacted topic. The default is __tailrace.PREFIX.");
        add(
                CHECKPOINT_CLIENTS + "bootstrap.servers",
                LIST,
                NO_DEFAULT_VALUE,
                Validators.brokers(),
                "The brokers that hold it. Any other setting of Kafka's clients can be given under the same prefix.");
        // Declared so that Connect and its consoles hide them.
        for (String secret : List.of(
                "sasl.jaas.config",
                "ssl.key.password",
                "ssl.keystore.key",
                "ssl.keystore.password",
                "ssl.truststore.password")) {
            add(CHECKPOINT_CLIENTS + secret, PASSWORD, null, null, "As for any client of Kafka.");
        }
    }

    private void millis(String key, Duration fallback, String documentation) {
        add(key, INT, (int) fallback.toMillis(), ConfigDef.Range.atLeast(1), documentation);
    }

    private void flag(String key, boolean fallback, String documentation) {
        add(key, BOOLEAN, fallback, new ConfigDef.NonNullValidator(), documentation);
    }

    private <E extends Enum<E>> void choice(String key, E fallback, String documentation) {
        String[] choices = Stream.of(fallback.getDeclaringClass().getEnumConstants())
                .map(Keys::spell)
                .toArray(String[]::new);
        add(key, STRING, spell(fallback), ConfigDef.CaseInsensitiveValidString.in(choices), documentation);
    }

    private static String spell(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private void add(
            String key,
            ConfigDef.Type type,
            @Nullable Object fallback,
            @Nullable Validator validator,
            String documentation) {
        Importance importance = NO_DEFAULT_VALUE.equals(fallback) ? Importance.HIGH : Importance.MEDIUM;
        definition.define(
                key, type, fallback, validator, importance, documentation, group, ++order, ConfigDef.Width.NONE, key);
    }
}
