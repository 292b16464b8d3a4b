package dev.tailrace.it.server;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** A Kafka broker as a child process, by default a cluster of its own. It creates no topic unless it is asked to. */
public final class KafkaBroker implements AutoCloseable {
    private static final int SESSION_MILLIS = 3000;
    private static final String SETTINGS = """
            listeners=PLAINTEXT://%1$s:{port}
            controller.listener.names=CONTROLLER
            controller.quorum.voters=0@%1$s:%2$d
            auto.create.topics.enable=false
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.num.partitions=1
            transaction.state.log.min.isr=1
            transaction.abort.timed.out.transaction.cleanup.interval.ms=500
            group.initial.rebalance.delay.ms=0
            log.cleaner.dedupe.buffer.size=2097152
            broker.heartbeat.interval.ms=500
            broker.session.timeout.ms=%3$d
            """;

    private static @Nullable KafkaBroker shared;

    private final int port = Ports.free();
    private final Path folder = Scratch.folder("kafka");
    private final Path log = folder.resolve("server.log");
    private final Membership membership;
    private final List<String> jvmOptions;
    private ChildServer child;

    /** The process of broker 1 also runs the controller. */
    public record Membership(String clusterId, int controllerPort, int brokerId) {
        public static Membership first() {
            return new Membership(Uuid.randomUuid().toString(), Ports.free(), 1);
        }

        public Membership as(int id) {
            return new Membership(clusterId, controllerPort, id);
        }
    }

    /** The settings are as for {@link #forTests}. */
    public KafkaBroker(Membership membership, List<String> jvmOptions, String... settings) {
        this.membership = membership;
        this.jvmOptions = jvmOptions;
        int controllerPort = membership.controllerPort;
        String common = SETTINGS.formatted(Ports.HOST, controllerPort, SESSION_MILLIS) + String.join("\n", settings);
        configure("broker", membership.brokerId, common.replace("{port}", Integer.toString(port)));
        if (membership.brokerId == 1) {
            configure("controller", 0, common + """

                listeners=CONTROLLER://%1$s:%2$d
                advertised.listeners=CONTROLLER://%1$s:%2$d
                """.formatted(Ports.HOST, controllerPort));
        }
        launch(0);
    }

    /** This JVM's broker. Never close it, start it again if you kill it, and use topic names of your own. */
    public static synchronized KafkaBroker shared() {
        if (shared == null) {
            shared = forTests();
        }
        return shared;
    }

    /**
     * A broker of the caller's own. The settings, such as {@code num.partitions=3}, override the defaults, and
     * <code>{port}</code> in them stands for {@link #port}.
     */
    public static KafkaBroker forTests(String... settings) {
        return new KafkaBroker(Membership.first(), KafkaJvm.LIGHT, settings);
    }

    /** With the heap and the collector of Kafka's start script, and the optimising compiler. */
    public static KafkaBroker forBenchmarks(String... settings) {
        return new KafkaBroker(
                Membership.first(), List.of("-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-XX:MaxGCPauseMillis=20"), settings);
    }

    public int port() {
        return port;
    }

    /** The value for {@code bootstrap.servers}. */
    public String address() {
        return Ports.HOST + ":" + port;
    }

    public Process process() {
        return child.process();
    }

    /** A new client, for the caller to close. */
    public Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", address()));
    }

    /** A new reader of the topics whose whole names match the regular expression, for the caller to close. */
    public KafkaReader reader(String topics) {
        return new KafkaReader(address(), Pattern.compile(topics));
    }

    /** Starts the broker again after {@link #kill}, with its data and port. */
    public void start() {
        launch(SESSION_MILLIS + 500);
    }

    private void launch(int brokerDelayMillis) {
        child = KafkaJvm.launch(
                jvmOptions,
                log,
                "dev.tailrace.it.broker.BrokerMain",
                folder.toString(),
                membership.clusterId,
                Integer.toString(brokerDelayMillis));
        child.awaitStart("Kafka", this::listens);
    }

    /** Ends the process as {@code kill -9} does. */
    public void kill() {
        child.kill();
    }

    @Override
    public void close() {
        kill();
        Scratch.delete(folder);
    }

    private void configure(String role, int id, String settings) {
        String own = "\nprocess.roles=%s\nnode.id=%d\nlog.dirs=%s\n".formatted(role, id, folder.resolve(role));
        Unchecked.run(() -> Files.writeString(folder.resolve(role + ".properties"), settings + own));
    }

    /** The broker opens its port last of all. */
    private boolean listens() {
        return Ports.isOpen(port);
    }
}
