package dev.tailrace.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.ServerKind;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

class FailoverExampleIT {
    @TempDir
    Path temporary;

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(ServerKind.MARIADB)
    void theExamplePrintsEachRowOnceAndLeavesNoFiles(ServerKind kind) {
        Run example = tailrace.environment("TMPDIR", temporary.toString())
                .startProgram("examples/failover/run", "--no-build", kind.toString())
                .awaitSuccess();

        assertThat(example.lines().stream().filter(line -> line.startsWith("  json ") || line.startsWith("Killing")))
                .zipSatisfy(
                        List.of("Espresso", "server 1", "Tea", "server 2", "Cocoa"),
                        (line, expected) -> assertThat(line).contains(expected));
        assertThat(temporary).isEmptyDirectory();
    }
}
