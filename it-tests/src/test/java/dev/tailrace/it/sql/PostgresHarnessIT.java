package dev.tailrace.it.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.server.Postgres;
import dev.tailrace.it.server.Sql;
import org.junit.jupiter.api.Test;

class PostgresHarnessIT {
    @Test
    void aKilledServerComesBackWithItsData() {
        try (Postgres postgres = new Postgres()) {
            String database = postgres.newDatabase();
            try (Sql sql = postgres.connect(database)) {
                sql.execute("CREATE TABLE kept AS SELECT 7");
                postgres.kill();
            }
            postgres.start();
            try (Sql sql = postgres.connect(database)) {
                assertThat(sql.value("TABLE kept")).isEqualTo("7");
            }
        }
    }
}
