package dev.tailrace.launcher.check;

import dev.tailrace.domain.check.ServerReport;
import dev.tailrace.engine.checkpoint.StateFolderCheck;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Checks a whole configuration. It takes no lock and stores nothing, so it works beside a running process. */
public final class Checkup {
    private Checkup() {}

    public static Report of(Configuration configuration, Path file) {
        List<SinkCheckup.Result> results = checkSinks(configuration.sinks(), configuration.stateFolder(), file);
        Report report = new Report();
        for (SinkCheckup.Result result : results) {
            result.servers().forEach(server -> report.add("Server " + server.address(), server.ofServer()));
        }
        List<String> keepers = configuration.sinks().stream()
                .filter(SinkConfiguration.Changes.class::isInstance)
                .map(SinkConfiguration::name)
                .toList();
        if (!keepers.isEmpty()) {
            report.add("State", List.of(StateFolderCheck.of(configuration.stateFolder(), keepers)));
        }
        for (SinkCheckup.Result result : results) {
            String heading = "Sink " + result.sink();
            report.add(heading, result.findings());
            for (ServerReport server : result.servers()) {
                report.add(
                        result.servers().size() == 1 ? heading : heading + " on " + server.address(), server.ofSink());
            }
        }
        return report;
    }

    /** Side by side, so that what does not answer is waited for only once. */
    static List<SinkCheckup.Result> checkSinks(List<SinkConfiguration> sinks, Path stateFolder, Path file) {
        Executor ownThread = task -> new Thread(task, "tailrace-check").start();
        List<CompletableFuture<SinkCheckup.Result>> running = new ArrayList<>();
        for (SinkConfiguration sink : sinks) {
            SinkCheckup checkup = new SinkCheckup(stateFolder, file);
            running.add(CompletableFuture.supplyAsync(() -> checkup.check(sink), ownThread));
        }
        return running.stream().map(CompletableFuture::join).toList();
    }
}
