package dev.tailrace.launcher.check;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.ServerReport;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.launcher.config.SinkConfiguration;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes the checks of {@code tailrace check} for the sinks that a reload would start, while the old ones still run. */
public final class ReloadCheckup {
    private static final Set<String> OUTAGES = Set.of(ServerReport.CONNECTION, SinkCheckup.DESTINATION);

    private ReloadCheckup() {}

    /**
     * @param mayWait whether a sink, by its label, may start although its server or destination fails to answer. An
     *     outage cannot be told from a wrong address, so one that replaces a working sink may not.
     * @throws TailraceException with every failure
     */
    public static void require(List<SinkConfiguration> sinks, Predicate<String> mayWait, Path stateFolder, Path file) {
        List<SinkConfiguration> trials =
                sinks.stream().map(sink -> sink.binding().build()).toList();
        List<String> faults = new ArrayList<>();
        for (SinkCheckup.Result result : Checkup.checkSinks(trials, stateFolder, file)) {
            boolean waits = mayWait.test(result.sink());
            failures(result)
                    .filter(failure -> !(waits && OUTAGES.contains(failure.topic())))
                    .forEach(failure -> faults.add("Sink " + result.sink() + ": " + failure));
        }
        if (!faults.isEmpty()) {
            throw new TailraceException(String.join(" ", faults));
        }
    }

    /** Of several hosts, one is enough: the others may be down, or behind. */
    private static Stream<Finding> failures(SinkCheckup.Result result) {
        boolean served = result.servers().stream()
                .anyMatch(server -> failures(server).findAny().isEmpty());
        return Stream.concat(
                result.findings().stream().filter(Finding::failed),
                served ? Stream.empty() : result.servers().stream().flatMap(ReloadCheckup::failures));
    }

    private static Stream<Finding> failures(ServerReport server) {
        return Stream.concat(server.ofServer().stream(), server.ofSink().stream())
                .filter(Finding::failed);
    }
}
