package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.tool.Debezium;
import dev.tailrace.benchmarks.tool.Follower;
import dev.tailrace.benchmarks.tool.RawDump;
import dev.tailrace.benchmarks.tool.TailraceRun;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that choose what follows a live server, and how. */
final class Peers {
    enum Peer {
        TAILRACE,
        DEBEZIUM,
        RAW
    }

    @Option(names = "--tools", split = ",", description = "Any of tailrace, debezium and raw (which prints no rows).")
    private List<Peer> tools = List.of(Peer.values());

    @Option(names = "--tls", description = "Encrypt every tool's link.")
    private boolean tls;

    List<Follower> followers() {
        return tools.stream()
                .<Follower>map(peer -> switch (peer) {
                    case TAILRACE -> new TailraceRun(tls);
                    case DEBEZIUM -> new Debezium(tls);
                    case RAW -> new RawDump(tls);
                })
                .toList();
    }

    String link() {
        return tls ? "TLS" : "no TLS";
    }
}
