package dev.tailrace.it.tarantool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Tarantool;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** Tarantool's errors reach the log without the rows that they quote. */
class QuotedRowsIT {
    private static final String MARKER = "planted-in-a-row";

    @AutoClose
    final Tarantool tarantool = new Tarantool();

    @OnServers(ServerKind.MARIADB)
    void aFunctionATriggerOrAnIndexThatRefusesARowIsNamedAndTheRowIsNot(Database database) {
        tarantool.createSpace("people");
        tarantool.eval("""
    function raises(row) error('Bad ' .. row[1]) end
    function mimics(row) box.error({code = box.error.FIELD_TYPE, reason = 'Bad ' .. row[1]}) end
    function quotes(_, new) error('Bad ' .. tostring(new)) end
    box.space.people:create_index('by_name', {parts = {2, 'string'}})""");
        database.execute("CREATE TABLE people (id INT PRIMARY KEY, name TEXT)");
        String mapping = "mappings = [{ database = DB, table = people, space = people, columns = [id, name] %s }]";
        try (Mirror mirror = new Mirror(tarantool, database)) {
            mirror.configure(mapping.formatted("")).catchUp();
            database.execute("INSERT INTO people VALUES (1, '%1$s'), (2, '%1$s')".formatted(MARKER));

            assertThat(mirror.failure())
                    .contains(".people", "Duplicate key", "by_name")
                    .doesNotContain(MARKER);

            tarantool.eval("box.space.people:before_replace(quotes)");
            assertThat(mirror.failure()).contains(".people", "Lua error").doesNotContain(MARKER);

            for (String function : List.of("raises", "mimics")) {
                mirror.configure(mapping.formatted(", insert-call = " + function));
                assertThat(mirror.failure())
                        .contains(".people", "the function " + function, "tailrace_last_error")
                        .doesNotContain(MARKER);
                assertThat(tarantool.eval("return tailrace_last_error").asText())
                        .contains(MARKER);
            }
        }
    }
}
