package dev.tailrace.source.core.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.support.Await;
import dev.tailrace.source.core.server.ServerAccess;
import java.util.List;
import java.util.Set;

/** Each server spells a locking read in its own way, and most cannot be brought to need one on cue. */
class LockingSelectIT {
    @OnEachVersion
    void itMeetsAnUncommittedInsertAndGivesUp(Database database) {
        database.execute(
                "CREATE TABLE t (id INT PRIMARY KEY) ENGINE = InnoDB",
                "CREATE TABLE unlocked (id INT PRIMARY KEY) ENGINE = MyISAM");
        TableName name = new TableName(database.name(), "t");
        List<Column> id = List.of(new Column(0, "id", DataType.of(TypeName.INT), false));
        Paging paging = new Paging(new Table(name, id, id, true), id, Set.of());
        try (ServerAccess access = connect(database.server());
                TableQueries queries = new TableQueries(access)) {
            String select = new ChunkSql(paging, KeyOrder.of(paging, queries)).page(null, null, 10);
            assertThat(queries.canLock(name)).isTrue();
            assertThat(queries.canLock(new TableName(database.name(), "unlocked")))
                    .isFalse();

            database.execute("BEGIN", "INSERT INTO t VALUES (1)");
            assertThat(queries.selectLocking(select, Chunk.page(paging, null, 10)))
                    .isFalse();

            database.execute("COMMIT");
            Chunk chunk = Chunk.page(paging, null, 10);
            assertThat(queries.selectLocking(select, chunk)).isTrue();
            assertThat(chunk.count()).isOne();
            assertThat(database.column("SELECT id FROM t FOR UPDATE")).containsExactly("1");
        }
    }

    private static ServerAccess connect(Server server) {
        ServerAccess access = new ServerAccess();
        TlsSettings.Mode mode = server.kind().offersTls() ? TlsSettings.Mode.REQUIRED : TlsSettings.Mode.DISABLED;
        Login login = new Login(Server.USER, Server.PASSWORD);
        access.connect(new ServerSettings(
                Ports.HOST, server.port(), login, TlsSettings.of(mode), 1, Await.LIMIT, Await.LIMIT, Await.LIMIT));
        return access;
    }
}
