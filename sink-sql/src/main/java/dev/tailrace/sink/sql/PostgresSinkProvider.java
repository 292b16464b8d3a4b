package dev.tailrace.sink.sql;

import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.sink.SinkProvider;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.sink.sql.destination.MirrorSettings;
import dev.tailrace.sink.sql.postgres.PostgresDialect;
import dev.tailrace.sink.sql.postgres.PostgresSession;
import java.util.Set;

/** Provides {@code type = postgres}. */
public final class PostgresSinkProvider implements SinkProvider {
    private static final int PORT = 5432;

    @Override
    public String type() {
        return "postgres";
    }

    @Override
    public Set<String> keys() {
        return MirrorSettings.keysWith("database");
    }

    @Override
    public Sink create(String name, Settings settings) {
        ServerSettings server = MirrorSettings.server(settings, PORT);
        String database = settings.requiredText("database");
        return new SqlSink(
                MirrorSettings.of(name, settings, PostgresDialect.OVERRIDES, PostgresSession.opener(server, database)),
                Integer.MAX_VALUE);
    }
}
