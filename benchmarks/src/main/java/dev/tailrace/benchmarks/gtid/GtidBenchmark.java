package dev.tailrace.benchmarks.gtid;

import static java.util.Objects.requireNonNull;

import dev.tailrace.benchmarks.measure.Options;
import dev.tailrace.benchmarks.measure.Part;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.it.support.Unchecked;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "gtid", description = "Times GTID arithmetic in JMH.")
public final class GtidBenchmark implements Part {
    /** Even parsing takes the peers time quadratic in a UUID's intervals: past this many, one call can take minutes. */
    private static final int MOST_INTERVALS_FOR_PEERS = 10_000;

    @Option(names = "--shapes", split = ",", description = "Sizes of set, each as UUIDSxINTERVALS.")
    private List<String> shapes = List.of("1x1", "10x1", "1000x1", "1000x100", "1x1000", "1x10000", "1x100000");

    @Option(
            names = "--iteration",
            description = "Milliseconds of each of a trial's four warm-ups and three measurements.")
    private int iterationMillis = 200;

    @Option(names = "--operations", split = ",", description = "Which to time.")
    private List<Operation> operations = new ArrayList<>(List.of(Operation.values()));

    @Override
    public Report measure(Options options) {
        List<Shape> chosen = shapes.stream().map(Shape::parse).toList();
        Report report = new Report(
                "GTID arithmetic, in nanoseconds a call",
                "Operation",
                "UUIDs x intervals each",
                "Tailrace",
                "Connector",
                "Debezium",
                "Times the better peer");
        for (Operation operation : operations) {
            for (Shape shape : chosen) {
                if (operation != Operation.ADD_IN_TURN || shape.uuids() > 1) {
                    Unchecked.run(() -> compare(operation, shape, report));
                }
            }
        }
        return report;
    }

    private void compare(Operation operation, Shape shape, Report report) throws RunnerException {
        String name = operation.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        Report.progress(name + " " + shape);
        double ours = time(Library.TAILRACE, operation, shape);
        Map<Library, Double> peers = new EnumMap<>(Library.class);
        for (Library peer : List.of(Library.CONNECTOR, Library.DEBEZIUM)) {
            Supplier<Object> task = shape.intervals() > MOST_INTERVALS_FOR_PEERS ? null : peer.task(operation, shape);
            if (task != null) {
                if (!answer(task).equals(answer(requireNonNull(Library.TAILRACE.task(operation, shape))))) {
                    throw new IllegalStateException(peer + " gives another answer to " + name + " " + shape);
                }
                peers.put(peer, time(peer, operation, shape));
            }
        }
        Double times = peers.isEmpty() ? null : Collections.min(peers.values()) / ours;
        report.add(
                "%s | %s | %s | %s | %s | %s",
                name,
                shape,
                figure(ours),
                figure(peers.get(Library.CONNECTOR)),
                figure(peers.get(Library.DEBEZIUM)),
                figure(times));
    }

    /** The result as text, without regard to the order of UUIDs. */
    private static Set<String> answer(Supplier<Object> task) {
        return Set.of(task.get().toString().split(","));
    }

    /** The best iteration, since other load can only make one slower. */
    private double time(Library library, Operation operation, Shape shape) throws RunnerException {
        TimeValue iteration = TimeValue.milliseconds(iterationMillis);
        return new Runner(new OptionsBuilder()
                        .include(Trial.class.getName())
                        .param("library", library.name())
                        .param("operation", operation.name())
                        .param("shape", shape.toString())
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.NANOSECONDS)
                        .forks(1)
                        // The collector and the young generation of bin/tailrace.
                        .jvmArgs("-XX:+UseSerialGC", "-Xms256m", "-Xmx256m", "-Xmn48m")
                        .warmupIterations(4)
                        .warmupTime(iteration)
                        .measurementIterations(3)
                        .measurementTime(iteration)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle()
                .getPrimaryResult()
                .getStatistics()
                .getMin();
    }

    private static String figure(@Nullable Double value) {
        return value == null
                ? "-"
                : BigDecimal.valueOf(value).round(new MathContext(2)).toPlainString();
    }
}
