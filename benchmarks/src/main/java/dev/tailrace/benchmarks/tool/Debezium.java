package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.it.server.DebeziumJvm;
import dev.tailrace.it.server.Server;
import java.nio.file.Path;

/**
 * {@link DebeziumJvm}, tuned for speed.
 *
 * @param tables a regular expression
 */
public record Debezium(Server server, boolean tls, String tables) implements Follower {
    @Override
    public String name() {
        return "Debezium";
    }

    @Override
    public void notePosition(Path state) {
        Cost.of(command(state, DebeziumJvm.SNAPSHOT, "snapshot.include.collection.list=shop.orders"));
    }

    @Override
    public ProcessBuilder follow(Path state) {
        return print(state, Long.MAX_VALUE);
    }

    /** The command that ends after so many rows. Without a stored position, it begins with a snapshot. */
    ProcessBuilder print(Path state, long rows) {
        return command(state, Long.toString(rows), "");
    }

    /** The same, but the rows go to Kafka, to topics whose names begin with the prefix. */
    ProcessBuilder produce(Path state, long rows, String producer, String prefix) {
        return command(
                state, Long.toString(rows), producer.replaceAll("(?m)^", "producer.") + "\noutput.topics=" + prefix);
    }

    private ProcessBuilder command(Path state, String goal, String moreSettings) {
        return DebeziumJvm.command(server, tls, state, goal, """
                name=benchmark
                topic.prefix=benchmark
                database.include.list=shop
                table.include.list=%s
                include.schema.changes=false
                tombstones.on.delete=false
                converter.schemas.enable=false
                max.batch.size=8192
                max.queue.size=32768
                %s
                """.formatted(tables, moreSettings));
    }
}
