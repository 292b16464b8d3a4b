package dev.tailrace.sink.kafka;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/**
 * Trades a few more collections for less memory, once a sink has very many topics. {@code bin/tailrace} lets the old
 * generation grow to three times what stays alive, and the producer's buffers for each batch then fill it with garbage. Such
 * a sink waits for the brokers anyway. With 5,000 topics this saves a third of the process.
 */
final class HeapHeadroom {
    private static final int MANY_TOPICS = 1000;
    private static final String OPTION = "MinHeapFreeRatio";
    private static final int PERCENT_FREE = 20;

    private HeapHeadroom() {}

    /** A JVM that {@code bin/tailrace} has not started is left alone. */
    static void suit(int topics) {
        if (topics > MANY_TOPICS && System.getProperty("tailrace.command") != null) {
            HotSpotDiagnosticMXBean jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            if (jvm != null && Integer.parseInt(jvm.getVMOption(OPTION).getValue()) > PERCENT_FREE) {
                jvm.setVMOption(OPTION, Integer.toString(PERCENT_FREE));
            }
        }
    }
}
