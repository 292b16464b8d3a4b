package dev.tailrace.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.SnapshotRequests;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.filter.TablePatterns;
import dev.tailrace.engine.pipeline.ChangeInput;
import dev.tailrace.engine.pipeline.ChangePipeline;
import dev.tailrace.engine.pipeline.Limits;
import dev.tailrace.engine.pipeline.Pipeline;
import dev.tailrace.engine.pipeline.RetryPolicy;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.engine.rules.Rules;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Scratch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** A snapshot into a sink that commits the checkpoint with its rows. */
class CheckpointingSinkIT {
    @OnServers(ServerKind.MARIADB)
    void aSinkThatKeepsCrashingGetsEachRowOnce(Database database) {
        Items.create(database, "items");
        Store store = new Store();
        int crashes = 0;
        Pipeline pipeline = pipeline(database, store);
        while (!completes(pipeline)) {
            pipeline = pipeline(database, store);
            crashes++;
        }

        assertThat(crashes).isGreaterThan(1);
        assertThat(store.ids).isEqualTo(database.column("SELECT id FROM items ORDER BY id"));
        assertThat(pipeline.meter().snapshot().rows()).isEqualTo(Items.ROWS);
    }

    private static Pipeline pipeline(Database database, Store store) {
        ServerSettings server = new ServerSettings(
                Ports.HOST,
                database.server().port(),
                new Login(Server.USER, Server.PASSWORD),
                TlsSettings.of(TlsSettings.Mode.DISABLED),
                ServerSettings.randomServerId(),
                Await.LIMIT,
                Duration.ofSeconds(1),
                Await.LIMIT);
        TableFilter tables = new TablePatterns(List.of(database.name() + ".*"), List.of());
        Selection selection = new Selection(tables, Selection.Statements.STOP, false, null, Scratch.folder("spill"));
        ChangeInput origin = new ChangeInput.Server(
                Sources.load(),
                ServerGroup.of(server),
                selection,
                Rules.NONE,
                new Start.Snapshot(),
                true,
                SnapshotRequests.NONE);
        Limits limits = Limits.patient(512 << 10, RetryPolicy.RECONNECTING);
        return new ChangePipeline("store", origin, store, () -> CheckpointStore.NONE, limits);
    }

    private static boolean completes(Pipeline pipeline) {
        try {
            pipeline.run();
            return true;
        } catch (TailraceException e) {
            assertThat(e).hasMessageContaining(Store.CRASH);
            return false;
        }
    }

    /** Fails for good once it has taken some 400 rows since it was opened. */
    private static final class Store implements CheckpointingSink, Checkpoint {
        static final String CRASH = "The store has crashed.";

        final List<String> ids = new ArrayList<>();
        private final Map<String, byte[]> entries = new HashMap<>();
        private int idsAtOpening;

        @Override
        public void open() {
            idsAtOpening = ids.size();
        }

        @Override
        public CompletionStage<?> write(Batch batch) {
            if (ids.size() - idsAtOpening > 400) {
                throw new TailraceException(CRASH);
            }
            batch.events()
                    .forEach(event ->
                            ids.add(((RowChange) event).after().get("id").toString()));
            batch.checkpoint().forEach(entry -> entries.compute(entry.key(), (key, old) -> entry.value()));
            return CompletableFuture.completedFuture(null);
        }

        @Override
        public Checkpoint storedCheckpoint() {
            return this;
        }

        @Override
        public Set<String> keys() {
            return Set.copyOf(entries.keySet());
        }

        @Override
        public byte[] get(String key) {
            return entries.get(key);
        }
    }
}
