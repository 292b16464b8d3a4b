package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.tool.TarantoolMirror;
import dev.tailrace.it.server.Tarantool;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "tarantool", description = "Mirrors a workload in Tarantool, from a live server's log.")
final class TarantoolBenchmark implements Runnable {
    @Mixin
    private Workloads workloads = new Workloads();

    @Mixin
    private Throughput throughput = new Throughput();

    @Override
    public void run() {
        try (Tarantool tarantool = new Tarantool()) {
            String title = "Mirroring in Tarantool "
                    + tarantool.eval("return _TARANTOOL").asText()
                    + (Tarantool.isEmulated() ? ", which ran under emulation" : ", which ran natively");
            throughput.compare(
                    title, workloads.chosen(), List.of(), backlog -> List.of(new TarantoolMirror(backlog, tarantool)));
        }
    }
}
