package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.benchmarks.measure.PrintingJob;
import dev.tailrace.benchmarks.measure.PrintingJob.Stdout;
import dev.tailrace.benchmarks.workload.Shop;
import dev.tailrace.benchmarks.workload.Workload;
import dev.tailrace.it.support.Scratch;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Each way of taking a workload: first Tailrace's interfaces, then the other projects' tools. */
public enum Tool {
    TAILRACE("stdout"),
    PIPE("stdout, a pipe"),
    FILE("stdout, a file"),
    DEBEZIUM_FORMAT("`debezium` format"),
    MAXWELL_FORMAT("`maxwell` format"),
    RULES("Rules"),
    TLS("TLS"),
    HTTP("HTTP"),
    KAFKA("Kafka"),
    CONNECT("Kafka Connect, `ready-json`"),
    CONNECT_STRUCTS("Kafka Connect, `JsonConverter`"),
    TARANTOOL("Tarantool"),
    POSTGRES("PostgreSQL"),
    MARIADB("MariaDB"),
    POSTGRES_COPY("PostgreSQL"),
    EMBEDDED("Embedded"),
    READ("`tailrace read`"),
    STATS("`tailrace stats`"),
    UNDO("`tailrace undo`"),
    PARSER("`BinlogParser`"),
    SNAPSHOT("Snapshot"),

    DEBEZIUM("Debezium"),
    DEBEZIUM_SNAPSHOT("Debezium"),
    DEBEZIUM_KAFKA("Debezium"),
    DEBEZIUM_POSTGRES("Debezium Server"),
    DEBEZIUM_MARIADB("Debezium Server"),
    DEBEZIUM_COPY("Debezium Server"),
    PSQL("`psql`"),
    REPLICA("a replica"),
    PGLOADER("pgloader"),
    PRODUCER("a bare producer"),
    RAW("raw dump"),
    DECODE("`mariadb-binlog -v`"),
    FLASHBACK("`mariadb-binlog --flashback`"),
    DUMP("`mariadb-dump`");

    private static final Pattern UNDOING_ROW = Pattern.compile("^(INSERT INTO|UPDATE|DELETE FROM) `shop`");

    private final String label;

    Tool(String label) {
        this.label = label;
    }

    public static List<Destination> mirrorsResumedBy(List<Tool> tools) {
        return Stream.of(Destination.values())
                .filter(destination -> tools.contains(destination == Destination.POSTGRES ? POSTGRES : MARIADB))
                .toList();
    }

    public String label() {
        return label;
    }

    public boolean isPeer() {
        return compareTo(DEBEZIUM) >= 0;
    }

    /** The tools whose times say something about this one's. */
    public List<Tool> comparedWith() {
        return switch (this) {
            case TAILRACE -> List.of(DEBEZIUM, RAW);
            case READ, STATS -> List.of(DECODE);
            case UNDO -> List.of(FLASHBACK);
            case RULES -> List.of(TAILRACE);
            case KAFKA -> List.of(DEBEZIUM_KAFKA, PRODUCER);
            case CONNECT, CONNECT_STRUCTS -> List.of(DEBEZIUM_KAFKA);
            case SNAPSHOT -> List.of(DEBEZIUM_SNAPSHOT, DUMP);
            case POSTGRES -> List.of(DEBEZIUM_POSTGRES, PSQL);
            case MARIADB -> List.of(DEBEZIUM_MARIADB, REPLICA);
            case POSTGRES_COPY -> List.of(DEBEZIUM_COPY, PGLOADER, PSQL);
            case TARANTOOL -> List.of();
            default -> List.of(DEBEZIUM);
        };
    }

    public boolean canTake(Workload workload) {
        return switch (this) {
            case SNAPSHOT, DEBEZIUM_SNAPSHOT -> true;
            case DUMP -> workload.server().isMariaDb();
            case DECODE, RAW -> workload.server().isMariaDb() && workload != Workload.TABLE;
            // It does not read MariaDB's compressed events.
            case DEBEZIUM -> workload != Workload.COMPRESSED && workload != Workload.TABLE;
            // They send in the log's order, so with the sink's batch size each of 5,000 topics' records would go alone.
            case DEBEZIUM_KAFKA -> DEBEZIUM.canTake(workload) && !workload.hasManyTables();
            case PRODUCER -> !workload.hasManyTables() && workload != Workload.TABLE;
            case CONNECT, CONNECT_STRUCTS, RULES, STATS, UNDO, FLASHBACK -> workload == Workload.BULK;
            // The check needs tables that began empty, and a tuple is at most 1 MB.
            case TARANTOOL ->
                !List.of(Workload.SYSBENCH, Workload.BLOBS, Workload.TABLE).contains(workload);
            case POSTGRES, MARIADB -> Workload.mirrored().contains(workload);
            case DEBEZIUM_POSTGRES, DEBEZIUM_MARIADB, REPLICA ->
                workload == Workload.BULK || workload == Workload.SINGLE;
            case POSTGRES_COPY, DEBEZIUM_COPY, PGLOADER -> workload == Workload.TABLE;
            case PSQL -> REPLICA.canTake(workload) || workload == Workload.TABLE;
            default -> workload != Workload.TABLE;
        };
    }

    public Job job(Backlog backlog) {
        return switch (this) {
            case TAILRACE -> catchUp(backlog, false, "");
            case PIPE -> catchUp(backlog, false, "").to(Stdout.PIPE);
            case FILE -> catchUp(backlog, false, "").to(Stdout.FILE);
            case DEBEZIUM_FORMAT -> catchUp(backlog, false, "format = debezium");
            case MAXWELL_FORMAT -> catchUp(backlog, false, "format = maxwell");
            case RULES -> printsJson(backlog.delivered() / 2, rows -> backlog.catchingUpUnderRules());
            case TLS -> catchUp(backlog, true, "");
            case HTTP -> new HttpDelivery(backlog);
            case KAFKA -> KafkaDelivery.byTailrace(backlog);
            case CONNECT, CONNECT_STRUCTS -> new ConnectDelivery(backlog, this == CONNECT);
            case TARANTOOL -> new TarantoolMirror(backlog);
            case POSTGRES -> SqlMirror.resumed(backlog, Destination.POSTGRES);
            case MARIADB -> SqlMirror.resumed(backlog, Destination.MARIADB);
            case POSTGRES_COPY -> SqlMirror.firstCopy(backlog);
            case DEBEZIUM_POSTGRES -> DebeziumServer.resumed(backlog, Destination.POSTGRES);
            case DEBEZIUM_MARIADB -> DebeziumServer.resumed(backlog, Destination.MARIADB);
            case DEBEZIUM_COPY -> DebeziumServer.firstCopy(backlog);
            case PSQL -> PsqlLimit.job(backlog);
            case REPLICA -> SqlMirror.byReplica(backlog);
            case PGLOADER -> SqlMirror.byPgloader(backlog);
            case EMBEDDED -> EmbeddedProcess.job(backlog);
            case PARSER -> ParserProcess.job(backlog);
            case READ -> printsJson(backlog.delivered(), rows -> overFiles("read", backlog));
            case STATS ->
                new PrintingJob(
                        () -> overFiles("stats", backlog),
                        line -> line.contains(String.format(Locale.ROOT, " and %,d rows,", backlog.delivered())),
                        1);
            case UNDO ->
                new PrintingJob(() -> overFiles("undo", backlog), UNDOING_ROW.asPredicate(), backlog.delivered());
            case FLASHBACK -> MariaDbClients.flashingBack(backlog);
            case SNAPSHOT ->
                printsJson(
                        backlog.stored(),
                        rows -> backlog.tailrace(false).with("start = snapshot").catchUp(Scratch.folder("state")));
            case DEBEZIUM ->
                printsJson(backlog.delivered(), rows -> backlog.debezium().print(backlog.debeziumState(), rows));
            case DEBEZIUM_SNAPSHOT ->
                printsJson(backlog.stored(), rows -> backlog.debezium().print(Scratch.folder("state"), rows));
            case DEBEZIUM_KAFKA -> KafkaDelivery.byDebezium(backlog);
            case PRODUCER -> KafkaDelivery.byBareProducer(backlog);
            case RAW -> new RawDump(backlog);
            case DECODE -> MariaDbClients.decoding(backlog);
            case DUMP -> MariaDbClients.dumping(backlog);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static PrintingJob catchUp(Backlog backlog, boolean tls, String keys) {
        return printsJson(
                backlog.delivered(), rows -> backlog.tailrace(tls).with(keys).catchUp(backlog.tailraceState()));
    }

    private static ProcessBuilder overFiles(String command, Backlog backlog) {
        ProcessBuilder read = new ProcessBuilder(
                TailraceRun.program(),
                command,
                "--schema=" + backlog.schema(),
                "--include=" + backlog.workload().followed());
        backlog.binlogs().forEach(file -> read.command().add(file.toString()));
        return read;
    }

    private static PrintingJob printsJson(long rows, Function<Long, ProcessBuilder> command) {
        return new PrintingJob(() -> command.apply(rows), Shop::isJsonRow, rows);
    }
}
