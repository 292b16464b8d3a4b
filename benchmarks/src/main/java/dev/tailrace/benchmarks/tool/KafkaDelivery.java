package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.benchmarks.workload.Shop;
import dev.tailrace.it.server.KafkaReader;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Something that feeds the backlog's broker. Each run writes to topics of its own.
 *
 * @param command gives the command whose topics' names begin with a word and a dot
 */
record KafkaDelivery(Backlog backlog, Function<String, ProcessBuilder> command) implements Job {
    private static final AtomicLong RUNS = new AtomicLong();

    /** The peers get the tuning that the sink has by default, and are spared its transactions. */
    static final String TUNING = """
            batch.size=524288
            compression.type=lz4
            max.request.size=33554432
            retry.backoff.ms=10
            """;

    static KafkaDelivery byTailrace(Backlog backlog) {
        String sink = "type = kafka, bootstrap-servers = [\"" + backlog.kafka().address() + "\"], server-name = ";
        return new KafkaDelivery(backlog, run -> {
            StateTopics.seed(backlog, "tailrace." + run + "." + TailraceRun.SINK);
            return backlog.tailrace(false).with(sink + run).catchUp(Scratch.folder("state"));
        });
    }

    static KafkaDelivery byDebezium(Backlog backlog) {
        return new KafkaDelivery(
                backlog,
                run -> backlog.debezium()
                        .produce(backlog.debeziumState(), backlog.delivered(), producer(backlog), run + "."));
    }

    /** It sends what Tailrace sent in a run that is made for the purpose. */
    static KafkaDelivery byBareProducer(Backlog backlog) {
        Path records = Scratch.folder("records").resolve("records");
        Unchecked.run(() -> ProducerProcess.save(records, byTailrace(backlog)::runAndRead));
        String classPath = System.getProperty("java.class.path");
        return new KafkaDelivery(
                backlog, run -> Jvm.running(ProducerProcess.class, classPath, producer(backlog), records, run + "."));
    }

    @Override
    public Cost run() {
        return Cost.of(command.apply(newRun()));
    }

    @Override
    public void verify() {
        String run = newRun();
        Cost.of(command.apply(run));
        expectAllRows(backlog, run);
    }

    static void expectAllRows(Backlog backlog, String run) {
        AtomicLong rows = new AtomicLong();
        read(backlog, run, record -> {
            if (record.value() != null && Shop.isJsonRow(record.value())) {
                rows.incrementAndGet();
            }
        });
        Job.expectRows(backlog.delivered(), rows.get());
    }

    private void runAndRead(Consumer<ConsumerRecord<String, String>> each) {
        String run = newRun();
        Cost.of(command.apply(run));
        read(backlog, run, each);
    }

    private static void read(Backlog backlog, String run, Consumer<ConsumerRecord<String, String>> each) {
        try (KafkaReader reader = backlog.kafka().reader(run + "\\..*")) {
            reader.forEachNew(each);
        }
    }

    static String newRun() {
        return "run" + RUNS.incrementAndGet();
    }

    private static String producer(Backlog backlog) {
        return TUNING + "bootstrap.servers=" + backlog.kafka().address();
    }
}
