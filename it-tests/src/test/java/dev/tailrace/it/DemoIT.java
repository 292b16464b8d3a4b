package dev.tailrace.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
    @TempDir
    Path temporary;

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @Test
    void theDemoShowsChangesGtidsAndAMirrorAndLeavesNoFiles() {
        Run demo = start().awaitSuccess();

        assertThat(demo.stdout())
                .containsSubsequence("\"type\":\"INSERT\"", "\"type\":\"UPDATE\"", "\"type\":\"DELETE\"")
                .contains("\"name\":\"Crème brûlée\",\"price\":\"7.50\"")
                .containsSubsequence("feed  ST=", "feed  I")
                .containsPattern("copy +2 \\| Espresso +\\| +2.50 \\| \\{S,M}");
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void aDemoThatIsStoppedLeavesNoFilesOrProcesses() {
        Run demo = start();
        demo.await("the feed", () -> demo.stdout().contains("ST="));
        List<ProcessHandle> started = demo.process().descendants().toList();

        demo.terminate();

        assertThat(started).hasSizeGreaterThan(1);
        Await.until("the demo's processes to end", () -> started.stream().noneMatch(ProcessHandle::isAlive));
        assertThat(temporary).isEmptyDirectory();
    }

    private Run start() {
        Programs.run("chmod", "a+x", temporary); // For root, PostgreSQL runs as another user.
        return tailrace.environment("TMPDIR", temporary.toString()).startProgram("scripts/demo", "--no-build");
    }
}
