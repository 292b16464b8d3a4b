package dev.tailrace.it.values;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.product.Run;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.StockClient;
import java.util.List;

final class FailingScript {
    private FailingScript() {}

    /** The stock client must end with this message, and leave every row as it was. */
    static void assertFails(Database database, String script, String message, String... options) {
        List<String> before = Contents.of(database);
        Run client = StockClient.run(database.server(), script, options);
        assertThat(client.stderr()).contains(message);
        assertThat(options.length > 0 || client.awaitExit() != 0).isTrue();
        assertThat(Contents.of(database)).isEqualTo(before);
    }
}
