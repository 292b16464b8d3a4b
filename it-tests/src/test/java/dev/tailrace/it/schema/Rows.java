package dev.tailrace.it.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.product.Run;
import java.util.List;

/** Events in a form that a test can spell out. */
final class Rows {
    private Rows() {}

    /** Each row event as its table and its latest image, such as {@code t {a:1,b:x}}. */
    static List<String> of(Run run) {
        return run.rows().stream()
                .map(row -> row.get("table").asText() + " "
                        + plain(row.get(row.get("after").isNull() ? "before" : "after")))
                .toList();
    }

    /** Each other event as its type, its table and the names in its definition, such as {@code DDL t [a, b]}. */
    static List<String> statementsOf(Run run) {
        return run.events().stream()
                .filter(event -> event.has("statement"))
                .map(event ->
                        event.get("type").asText() + " " + event.get("table").asText() + " "
                                + event.at("/definition/columns").findValuesAsText("name"))
                .toList();
    }

    /** The message of a run that must fail before it delivers any row. */
    static String failureOf(Run run) {
        assertThat(run.awaitExit()).as(run::stderr).isEqualTo(1);
        assertThat(run.rows()).isEmpty();
        return run.stderr();
    }

    private static String plain(JsonNode image) {
        return image.toString().replace("\"", "");
    }
}
