package dev.tailrace.it.broker;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;

/**
 * Runs a broker, and in the same JVM a controller if the folder has settings for one.
 *
 * <p>After a kill, the broker waits until the controller has noticed its death. Otherwise Kafka 4.4.0 resumes a
 * half-finished commit just as its partitions lose their leader, takes them for deleted, and never writes the commit's
 * markers.
 */
public final class BrokerMain {
    private BrokerMain() {}

    /** @param arguments the folder with the properties files, the cluster id, and the broker's delay in milliseconds */
    public static void main(String[] arguments) {
        try {
            String controller = arguments[0] + "/controller.properties";
            if (Files.exists(Path.of(controller))) {
                start(controller, arguments[1]);
                Thread.sleep(Long.parseLong(arguments[2]));
            }
            start(arguments[0] + "/broker.properties", arguments[1]);
        } catch (IOException | InterruptedException | RuntimeException e) {
            System.err.println(Utils.stackTrace(e));
            System.exit(1);
        }
    }

    private static void start(String properties, String clusterId) throws IOException {
        String[] format = {"format", "--ignore-formatted", "--config", properties, "--cluster-id=" + clusterId};
        StorageTool.execute(format, System.out);
        new KafkaRaftServer(KafkaConfig.fromProps(Utils.loadProps(properties), false), Time.SYSTEM).startup();
    }
}
