package dev.tailrace.benchmarks.throughput;

import dev.tailrace.benchmarks.measure.Options;
import dev.tailrace.benchmarks.measure.Part;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.tool.Tool;
import dev.tailrace.benchmarks.workload.Workload;
import dev.tailrace.it.server.Tarantool;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Takes workloads through tools. The kinds of it differ in their title and their defaults. */
public abstract class Comparison implements Part {
    private final String title;

    /** Tailrace's interfaces that have a row in this part's table. */
    private final List<Tool> shown;

    @Option(names = "--workloads", split = ",", description = "Any of ${COMPLETION-CANDIDATES}.")
    private List<Workload> workloads;

    @Option(names = "--tools", split = ",", description = "Any of ${COMPLETION-CANDIDATES}.")
    private List<Tool> tools;

    private Comparison(String title, List<Workload> workloads, List<Tool> shown, Tool... others) {
        this.title = title;
        this.workloads = workloads;
        this.shown = shown;
        tools = Stream.concat(shown.stream(), Stream.of(others)).toList();
    }

    /** A workload that fails does not keep the rest from being timed. */
    @Override
    public Report measure(Options options) {
        List<Workload> failed = new ArrayList<>();
        Timings timings = new Timings(options);
        for (Workload workload : workloads) {
            int rows = workload.rows(percent(options));
            try {
                timings.take(workload, rows, tools);
            } catch (IllegalStateException e) {
                Report.progress(workload + " failed: " + e.getMessage());
                timings.forget(workload, rows, tools);
                failed.add(workload);
            }
        }
        if (!failed.isEmpty()) {
            throw new IllegalStateException(
                    "no timings of " + failed + "; run those again, and the table will have all");
        }
        return Outcome.table(title, Outcome.stored(timings, percent(options), shown));
    }

    int percent(Options options) {
        return options.percent();
    }

    @Command(
            name = "catch-up",
            description = "Resumes from a stored position, and reads a live server's log to its end.")
    public static final class CatchUp extends Comparison {
        public CatchUp() {
            super("Catching up on a live server", Workload.logged(), List.of(Tool.TAILRACE), Tool.DEBEZIUM, Tool.RAW);
        }
    }

    @Command(
            name = "read",
            description = "Decodes binlog files, to text and to maps. Debezium's times are those of catch-up.")
    public static final class Read extends Comparison {
        public Read() {
            super("Reading binlog files", Workload.logged(), List.of(Tool.READ, Tool.PARSER), Tool.DECODE);
        }
    }

    @Command(name = "questions", description = "Runs stats and undo on binlog files.")
    public static final class Questions extends Comparison {
        public Questions() {
            super(
                    "Answering questions",
                    List.of(Workload.BULK),
                    List.of(Tool.STATS, Tool.UNDO),
                    Tool.DECODE,
                    Tool.FLASHBACK);
        }
    }

    @Command(name = "interfaces", description = "Catches up through the other outputs, formats and links.")
    public static final class Interfaces extends Comparison {
        public Interfaces() {
            super(
                    "Other interfaces",
                    List.of(Workload.BULK),
                    List.of(
                            Tool.PIPE,
                            Tool.FILE,
                            Tool.DEBEZIUM_FORMAT,
                            Tool.MAXWELL_FORMAT,
                            Tool.RULES,
                            Tool.TLS,
                            Tool.HTTP,
                            Tool.EMBEDDED),
                    Tool.TAILRACE,
                    Tool.DEBEZIUM);
        }
    }

    @Command(name = "kafka", description = "Feeds a Kafka broker on this machine, from a live server's log.")
    public static final class Kafka extends Comparison {
        public Kafka() {
            super(
                    "Feeding Kafka",
                    Workload.logged(),
                    List.of(Tool.KAFKA, Tool.CONNECT, Tool.CONNECT_STRUCTS),
                    Tool.DEBEZIUM_KAFKA,
                    Tool.PRODUCER);
        }
    }

    @Command(name = "snapshot", description = "Copies the rows that the tables hold.")
    public static final class Snapshot extends Comparison {
        public Snapshot() {
            super(
                    "Copying tables",
                    List.of(
                            Workload.TABLE,
                            Workload.WIDE,
                            Workload.JSON,
                            Workload.BLOBS,
                            Workload.TEXT,
                            Workload.TEMPORAL,
                            Workload.TABLES,
                            Workload.TEN,
                            Workload.MYSQL_JSON),
                    List.of(Tool.SNAPSHOT),
                    Tool.DEBEZIUM_SNAPSHOT,
                    Tool.DUMP);
        }
    }

    @Command(name = "sql", description = "Mirrors a workload in PostgreSQL and in MariaDB, from a live server's log.")
    public static final class Sql extends Comparison {
        public Sql() {
            super(
                    "Mirroring in PostgreSQL and MariaDB",
                    Workload.mirrored(),
                    List.of(Tool.POSTGRES, Tool.MARIADB),
                    Tool.DEBEZIUM_POSTGRES,
                    Tool.DEBEZIUM_MARIADB,
                    Tool.PSQL,
                    Tool.REPLICA);
        }
    }

    @Command(name = "sql-copy", description = "Makes the first copy of a table in PostgreSQL.")
    public static final class SqlCopy extends Comparison {
        public SqlCopy() {
            super(
                    "A first copy in PostgreSQL",
                    List.of(Workload.TABLE),
                    List.of(Tool.POSTGRES_COPY),
                    Tool.PGLOADER,
                    Tool.DEBEZIUM_COPY,
                    Tool.PSQL);
        }

        /** That makes 1,000,000 rows. */
        @Override
        int percent(Options options) {
            return Math.max(1, options.percent() / 5);
        }
    }

    @Command(name = "tarantool", description = "Mirrors a workload in Tarantool, from a live server's log.")
    public static final class Mirror extends Comparison {
        public Mirror() {
            super(
                    "Mirroring in Tarantool, " + (Tarantool.isEmulated() ? "emulated" : "native"),
                    Workload.logged(),
                    List.of(Tool.TARANTOOL));
        }

        /** An emulated Tarantool would take minutes over each full workload. */
        @Override
        int percent(Options options) {
            return Tarantool.isEmulated() ? Math.max(1, options.percent() / 20) : options.percent();
        }
    }
}
