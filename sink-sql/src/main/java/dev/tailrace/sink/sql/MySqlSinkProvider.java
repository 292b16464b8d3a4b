package dev.tailrace.sink.sql;

import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.sink.SinkProvider;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.SourceSettings;
import dev.tailrace.sink.sql.destination.MirrorSettings;
import dev.tailrace.sink.sql.mysql.MySqlDialect;
import dev.tailrace.sink.sql.mysql.MySqlSession;
import java.util.Set;

/** Provides {@code type = mysql}, for MySQL and MariaDB. */
public final class MySqlSinkProvider implements SinkProvider {
    /** In MariaDB, each statement walks the locks of all the tables that its transaction has written. */
    private static final int TABLES_PER_COMMIT = 1000;

    @Override
    public String type() {
        return "mysql";
    }

    @Override
    public Set<String> keys() {
        return MirrorSettings.keysWith("server-public-key", "fetch-server-public-key");
    }

    @Override
    public Sink create(String name, Settings settings) {
        ServerSettings server = MirrorSettings.server(settings, SourceSettings.PORT);
        return new SqlSink(
                MirrorSettings.of(name, settings, MySqlDialect.OVERRIDES, MySqlSession.opener(server)),
                TABLES_PER_COMMIT);
    }
}
