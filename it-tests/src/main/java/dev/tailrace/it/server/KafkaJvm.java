package dev.tailrace.it.server;

import dev.tailrace.it.support.Programs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a server of Kafka's, such as a broker or a Connect worker, in a JVM that ends with this one. */
public final class KafkaJvm {
    /** Starts soon and takes little of a small machine. */
    public static final List<String> LIGHT = List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private KafkaJvm() {}

    /** @param command the main class and its arguments */
    public static ChildServer launch(List<String> options, Path log, String... command) {
        Path target = Programs.inProject("it-tests/it-kafka/target");
        String classpath = target.resolve("classes") + ":" + Programs.text(target.resolve("classpath"));
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.addAll(List.of("-cp", classpath, "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn"));
        words.addAll(options);
        words.addAll(List.of(command));
        return new ChildServer(words, log);
    }
}
