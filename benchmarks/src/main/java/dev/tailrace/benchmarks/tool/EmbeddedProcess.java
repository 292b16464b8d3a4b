package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.engine.ChangeFollower;
import dev.tailrace.engine.ChangeSelector;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A program that embeds Tailrace, and takes each row's images as maps. It fails unless it gets so many rows. */
public final class EmbeddedProcess {
    private EmbeddedProcess() {}

    static Job job(Backlog backlog) {
        return Job.checkingItself(() -> {
            Path state = backlog.tailraceState().resolve("state");
            Unchecked.run(() -> Files.move(state.resolve("sink-out"), state.resolve("sink-embedded")));
            return Cost.of(Jvm.embedding(
                    EmbeddedProcess.class,
                    backlog.server().port(),
                    backlog.workload().followed(),
                    state,
                    backlog.delivered()));
        });
    }

    /** @param arguments the port, the tables, the state folder and the number of rows */
    public static void main(String[] arguments) throws InterruptedException {
        Login login = new Login(Server.USER, Server.PASSWORD);
        TlsSettings tls = TlsSettings.of(TlsSettings.Mode.DISABLED);
        long rows = 0;
        try (ChangeFollower follower = ChangeFollower.of(Ports.HOST, Integer.parseInt(arguments[0]), login, tls)
                .select(ChangeSelector.tables(arguments[1]))
                .stateFolder(Path.of(arguments[2]))
                .untilCaughtUp()
                .open()) {
            for (ChangeEvent event = follower.take(); event != null; event = follower.take()) {
                rows += rowsIn(event);
            }
        }
        Job.expectRows(Long.parseLong(arguments[3]), rows);
    }

    /** Takes the event's images as maps, and counts it if it is a row's. */
    static int rowsIn(ChangeEvent event) {
        return event instanceof RowChange change && ids(change.before()) + ids(change.after()) > 0 ? 1 : 0;
    }

    private static int ids(@Nullable Row image) {
        return image != null && image.toMap().get("id") != null ? 1 : 0;
    }
}
