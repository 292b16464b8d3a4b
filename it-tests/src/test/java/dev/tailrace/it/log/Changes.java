package dev.tailrace.it.log;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Await;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Events in a form short enough to state in a test. */
public final class Changes {
    private Changes() {}

    /** Such as {@code INSERT t 7}: the type, the table and the value of column {@code a}. */
    static List<String> rows(Run run) {
        return run.rows().stream().map(Changes::brief).toList();
    }

    static String brief(JsonNode event) {
        JsonNode image = event.path("after").isObject() ? event.get("after") : event.path("before");
        return (event.get("type").asText() + " " + event.path("table").asText("") + " "
                        + image.path("a").asText())
                .strip();
    }

    static List<String> inserts(String table, List<String> values) {
        return values.stream().map(value -> "INSERT " + table + " " + value).toList();
    }

    static FilePosition endOfLog(Server server) {
        try (Sql sql = server.connect()) {
            Map<String, String> status = sql.rows(
                            server.kind().isAtLeast(ServerKind.MYSQL_8_4)
                                    ? "SHOW BINARY LOG STATUS"
                                    : "SHOW MASTER STATUS")
                    .get(0);
            return new FilePosition(status.get("File"), Long.parseLong(status.get("Position")));
        }
    }

    /** MariaDB keeps a file until it has no more need of it for recovery, so this may take several tries. */
    public static void purgeAll(Server server) {
        server.execute("FLUSH BINARY LOGS");
        Await.until("the old logs to be purged", () -> {
            server.execute("PURGE BINARY LOGS TO '" + endOfLog(server).file() + "'");
            return server.binlogFiles().size() == 1;
        });
    }

    /** Waits for the run to stop with this status and no stack trace, and returns what it said. */
    static String failure(Run run, int status) {
        assertThat(run.awaitExit()).as(run::toString).isEqualTo(status);
        assertThat(run.stderr()).doesNotContain("at dev.tailrace.");
        return run.stderr();
    }

    /** Follows a failure's advice to leave its transaction out of the sink {@code out}. */
    static void skipAsAdvised(Tailrace tailrace, String failure) {
        Matcher advice = Pattern.compile("'tailrace checkpoint skip -c FILE SINK (\\S+)'")
                .matcher(failure);
        assertThat(advice.find()).as(failure).isTrue();
        tailrace.start("checkpoint", "skip", "-c", "tailrace.conf", "out", advice.group(1))
                .awaitSuccess();
    }
}
