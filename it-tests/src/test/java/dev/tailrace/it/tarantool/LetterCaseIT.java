package dev.tailrace.it.tarantool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Tarantool;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;

/** Each run is a new process, which has not seen which table feeds the space. */
class LetterCaseIT {
    @AutoClose
    static final Tarantool TARANTOOL = new Tarantool();

    @OnServers(ServerKind.MARIADB)
    void onlyTheMappedTableEmptiesItsSpace(Database database) {
        String space = database.name();
        String count = "return box.space." + space + ":count()";
        String capitals = space.toUpperCase(Locale.ROOT);
        TARANTOOL.createSpace(space);
        database.execute("CREATE TABLE users (id INT PRIMARY KEY)");
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            Tailrace tailrace =
                    mirror.configure("mappings = [{ database = DB, table = users, space = DB, columns = [id] }]");
            tailrace.catchUp();
            database.execute("INSERT INTO users VALUES (1)");
            tailrace.catchUp();

            database.execute(
                    "DROP TABLE IF EXISTS Users",
                    "CREATE TABLE Users (id INT PRIMARY KEY); INSERT INTO Users VALUES (7), (8); TRUNCATE Users; DROP TABLE Users",
                    "DROP DATABASE IF EXISTS %1$s; CREATE DATABASE %1$s; DROP DATABASE %1$s".formatted(capitals));
            tailrace.catchUp();
            assertThat(TARANTOOL.eval(count)).hasToString("1");

            mirror.configure(
                    "statements = deliver",
                    "mappings = [{ database = DB, table = USERS, space = DB, columns = [id] }]");
            database.execute("DROP TABLE IF EXISTS USERS; INSERT INTO users VALUES (2)");
            tailrace.catchUp();
            assertThat(TARANTOOL.eval(count)).hasToString("2");

            database.execute("SET binlog_format = STATEMENT", "INSERT INTO users VALUES (3)");
            tailrace.catchUp();
            assertThat(TARANTOOL.eval(count)).hasToString("3");

            database.execute("TRUNCATE users");
            tailrace.catchUp();
            assertThat(TARANTOOL.eval(count)).hasToString("0");
        }
    }
}
