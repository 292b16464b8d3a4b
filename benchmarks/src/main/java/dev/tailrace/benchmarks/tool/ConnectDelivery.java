package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.ConnectCluster;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Unchecked;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/**
 * The connector in a fresh worker, from its registration until the broker has the last row.
 *
 * @param readyJson whether the connector writes the JSON, rather than Connect's converter; the bytes are the same
 */
record ConnectDelivery(Backlog backlog, boolean readyJson) implements Job {
    private static final long POLL_NANOS = 50_000_000;

    @Override
    public Cost run() {
        return deliver(KafkaDelivery.newRun());
    }

    @Override
    public void verify() {
        String run = KafkaDelivery.newRun();
        deliver(run);
        KafkaDelivery.expectAllRows(backlog, run);
    }

    private Cost deliver(String run) {
        Map<String, String> configuration = configuration(run);
        try (ConnectCluster cluster = ConnectCluster.forBenchmarks(backlog.kafka());
                Admin admin = backlog.kafka().admin()) {
            long start = System.nanoTime();
            String worker = cluster.register(run, configuration);
            long seen = 0;
            // The wait has a limit, so it starts anew whenever records have come.
            while (seen < backlog.delivered()) {
                long before = seen;
                Await.until(() -> "records:\n" + cluster.log(), () -> records(admin, run) > before);
                seen = records(admin, run);
                LockSupport.parkNanos(seen < backlog.delivered() ? POLL_NANOS : 0);
            }
            return new Cost((System.nanoTime() - start) / 1e9, Cost.peakBytes(cluster.process(worker)));
        }
    }

    private Map<String, String> configuration(String run) {
        Map<String, String> all = new HashMap<>();
        all.put("connector.class", "dev.tailrace.connect.TailraceConnector");
        all.put("source.hosts", Ports.HOST + ":" + backlog.server().port());
        all.put("source.user", Server.USER);
        all.put("source.password", Server.PASSWORD);
        all.put("source.tls.mode", "disabled");
        all.put("include", backlog.workload().followed());
        all.put("start", "position " + backlog.binlogs().get(0).getFileName() + ":4");
        all.put("topic.prefix", run);
        all.put("checkpoint.kafka.bootstrap.servers", backlog.kafka().address());
        // One record for each row, so that the topics' ends count them.
        all.put("tombstones", "false");
        all.put("ready-json", Boolean.toString(readyJson));
        for (String converter : List.of("key.converter", "value.converter")) {
            all.put(
                    converter,
                    "org.apache.kafka.connect." + (readyJson ? "converters.ByteArrayConverter" : "json.JsonConverter"));
            all.put(converter + ".schemas.enable", "false");
        }
        KafkaDelivery.TUNING
                .lines()
                .map(line -> line.split("="))
                .forEach(pair -> all.put("producer.override." + pair[0], pair[1]));
        return all;
    }

    private static long records(Admin admin, String run) {
        return Unchecked.get(() -> {
            Map<TopicPartition, OffsetSpec> partitions = admin.listTopics().names().get().stream()
                    .filter(topic -> topic.startsWith(run + "."))
                    .collect(Collectors.toMap(topic -> new TopicPartition(topic, 0), topic -> OffsetSpec.latest()));
            return admin.listOffsets(partitions).all().get().values().stream()
                    .mapToLong(ListOffsetsResultInfo::offset)
                    .sum();
        });
    }
}
