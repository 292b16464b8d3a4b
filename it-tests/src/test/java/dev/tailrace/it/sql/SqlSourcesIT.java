package dev.tailrace.it.sql;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;

/** Several named sources in one mirror. */
class SqlSourcesIT {
    /** The table has no key, so a row that came twice would show. */
    @OnServers(MARIADB)
    void eachSourceHasItsOwnStateAndTablesAndTheFormerSingleOneKeepsIts(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            mirrors.mirror("CREATE TABLE t (id INT); INSERT INTO t VALUES (1)");
            mirrors.plantRow("t");
            source.execute("INSERT INTO t VALUES (2)");
            configure(mirrors, "sources.eu.was-source = true, sink-defaults.sources = [eu]", "")
                    .catchUp();
            mirrors.assertNotCopied("t");
            mirrors.assertEqual();

            configure(mirrors, "", "");
            assertThat(mirrors.failure()).contains("target", "would be shared by several sources");
            String keys = "state-key = next, target = \"SCHEMA.{source}_{table}\"";
            configure(mirrors, "", keys).catchUp();
            source.execute("INSERT INTO t VALUES (3)");
            configure(mirrors, "sink-defaults.sources = [us]", keys).catchUp();
            assertRows(mirrors, "eu_t", "1", "2");
            assertRows(mirrors, "us_t", "1", "2", "3");
            configure(mirrors, "", keys).catchUp();
            assertRows(mirrors, "eu_t", "1", "2", "3");
            assertRows(mirrors, "us_t", "1", "2", "3");

            configure(mirrors, "sink-defaults.sources = [us]", "state-key = other");
            assertThat(mirrors.failure()).contains("a table of the mirror 'postgres' would be copy.t in the target");
        }
    }

    private static Tailrace configure(SqlMirrors mirrors, String lines, String keys) {
        String sinks = mirrors.both.stream()
                .map(target -> "sinks.%s { %s, include = [\"%s.*\"]\n%s\n}"
                        .formatted(
                                target,
                                target.sinkKeys(),
                                mirrors.source.name(),
                                keys.replace("SCHEMA", target.schema())))
                .collect(joining("\n"));
        return mirrors.tailrace.configure("sources { eu { %s }, us { %1$s } }, state-dir = state\n%s\n%s"
                .formatted(Tailrace.sourceKeys(mirrors.source.server()), lines, sinks));
    }

    private static void assertRows(SqlMirrors mirrors, String table, String... ids) {
        mirrors.both.forEach(target ->
                assertThat(target.sql().column("SELECT id FROM " + table)).containsExactlyInAnyOrder(ids));
    }
}
