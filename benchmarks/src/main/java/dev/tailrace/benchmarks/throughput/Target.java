package dev.tailrace.benchmarks.throughput;

import dev.tailrace.benchmarks.tool.Tool;
import dev.tailrace.benchmarks.workload.Workload;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one of Tailrace's interfaces aims at on one workload.
 *
 * @param goals reaching any one of them is enough
 * @param beside further tools to show
 * @param megabytes the most memory, if there is a bound
 */
record Target(List<Goal> goals, List<Tool> beside, @Nullable Integer megabytes) {
    /** At least so many times the speed of another tool. */
    record Goal(Tool other, double times) {}

    private static final Goal DEBEZIUM = new Goal(Tool.DEBEZIUM, 8);

    /** Within 1.25 times the time that the server takes to send the log. */
    private static final double AT_THE_LIMIT = 0.8;

    private static final Goal RAW = new Goal(Tool.RAW, AT_THE_LIMIT);

    static Target of(Tool tool, Workload workload) {
        boolean bulk = workload == Workload.BULK;
        boolean headline = bulk || workload == Workload.SINGLE;
        if (tool == Tool.TAILRACE && headline) {
            return bulk
                    ? new Target(List.of(new Goal(Tool.DEBEZIUM, 20)), List.of(Tool.RAW), 200)
                    : within(200, DEBEZIUM, RAW);
        }
        return switch (tool) {
            case READ ->
                headline
                        ? within(200, new Goal(Tool.DECODE, 3))
                        : new Target(List.of(DEBEZIUM), List.of(Tool.DECODE), null);
            case STATS -> within(null, new Goal(Tool.DECODE, 5));
            case UNDO -> within(200, new Goal(Tool.FLASHBACK, 2));
            case RULES -> within(null, new Goal(Tool.TAILRACE, 1));
            case PARSER -> within(null, DEBEZIUM);
            case HTTP ->
                bulk
                        ? new Target(List.of(new Goal(Tool.TAILRACE, 0.5)), List.of(Tool.DEBEZIUM), 300)
                        : within(null, DEBEZIUM, RAW);
            case KAFKA -> within(bulk ? 300 : null, new Goal(Tool.DEBEZIUM_KAFKA, 5), new Goal(Tool.PRODUCER, 0.8));
            case CONNECT -> new Target(List.of(), List.of(Tool.DEBEZIUM_KAFKA), null);
            case TLS -> within(null, DEBEZIUM, new Goal(Tool.RAW_TLS, AT_THE_LIMIT));
            case SNAPSHOT -> new Target(List.of(new Goal(Tool.DEBEZIUM_SNAPSHOT, 8)), List.of(Tool.DUMP), null);
            case POSTGRES ->
                bulk
                        ? within(300, new Goal(Tool.DEBEZIUM_POSTGRES, 10), new Goal(Tool.PSQL, AT_THE_LIMIT))
                        : new Target(List.of(new Goal(Tool.DEBEZIUM_POSTGRES, 10)), List.of(Tool.PSQL), 300);
            case MARIADB ->
                bulk
                        ? new Target(List.of(new Goal(Tool.DEBEZIUM_MARIADB, 12)), List.of(Tool.REPLICA), 300)
                        : new Target(List.of(new Goal(Tool.REPLICA, 1.5)), List.of(Tool.DEBEZIUM_MARIADB), 300);
            case POSTGRES_COPY ->
                new Target(List.of(new Goal(Tool.PGLOADER, 2.5)), List.of(Tool.DEBEZIUM_COPY, Tool.PSQL), 300);
            case TARANTOOL -> within(null);
            default -> within(null, DEBEZIUM, RAW);
        };
    }

    List<Tool> others() {
        return Stream.concat(goals.stream().map(Goal::other), beside.stream()).toList();
    }

    private static Target within(@Nullable Integer megabytes, Goal... goals) {
        return new Target(List.of(goals), List.of(), megabytes);
    }
}
