package dev.tailrace.launcher.status;

import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.jmx.JmxReporter;
import dev.tailrace.domain.thread.Daemons;
import java.util.concurrent.TimeUnit;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** Registers each metric as {@code dev.tailrace:type=sink,sink=SINK,name=METRIC}, for as long as the registry has it. */
final class JmxExport {
    private JmxExport() {}

    /** The platform's MBean server is slow to start, and no sink should wait for it. */
    static void startInBackground(MetricRegistry registry) {
        Daemons.start("tailrace-jmx", () -> start(registry));
    }

    private static void start(MetricRegistry registry) {
        JmxReporter.forRegistry(registry)
                .convertDurationsTo(TimeUnit.SECONDS)
                .createsObjectNamesWith((type, domain, key) -> nameOf(key))
                .build()
                .start();
    }

    /** @param key {@code sinks.SINK.METRIC}, in which only the sink's name can hold further dots */
    private static ObjectName nameOf(String key) {
        int lastDot = key.lastIndexOf('.');
        String sink = key.substring(key.indexOf('.') + 1, lastDot);
        String value = sink.matches("[\\w.-]+") ? sink : ObjectName.quote(sink);
        try {
            return new ObjectName("dev.tailrace:type=sink,sink=" + value + ",name=" + key.substring(lastDot + 1));
        } catch (MalformedObjectNameException e) {
            throw new IllegalStateException(e);
        }
    }
}
