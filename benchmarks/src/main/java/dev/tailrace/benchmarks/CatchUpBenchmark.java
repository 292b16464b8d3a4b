package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.tool.Follower;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "catch-up",
        description = "Resumes from a stored position, and reads a live server to the end of its log.")
final class CatchUpBenchmark implements Runnable {
    @Mixin
    private Workloads workloads = new Workloads();

    @Mixin
    private Throughput throughput = new Throughput();

    @Mixin
    private Peers peers = new Peers();

    @Override
    public void run() {
        List<Follower> followers = peers.followers();
        throughput.compare(
                "Catching up on a live server, " + peers.link(),
                workloads.chosen(),
                followers,
                backlog -> followers.stream().map(backlog::catchUp).toList());
    }
}
