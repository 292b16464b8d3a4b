package dev.tailrace.schema.cascade;

import static dev.tailrace.schema.Schemas.MARIADB;
import static dev.tailrace.schema.Schemas.after;
import static dev.tailrace.schema.Schemas.apply;
import static dev.tailrace.schema.Schemas.name;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.change.Cascade;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Reference;
import dev.tailrace.domain.table.Table;
import dev.tailrace.schema.state.Schema;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Tables whose names start with "hidden" are filtered. In the answers, ? marks a table that is inexact. */
class CascadeGraphTest {
    private static final String DELETE = "ON DELETE CASCADE";
    private static final String UPDATE = "ON UPDATE CASCADE";
    private static final String CLEAR = "ON DELETE SET NULL";

    private final Schema schema = after(MARIADB, "CREATE TABLE p (id INT PRIMARY KEY, k INT, n INT)");
    private final CascadeGraph graph =
            new CascadeGraph(schema, table -> !table.table().startsWith("hidden"));

    @Test
    void aDeleteGoesOnBelowDeletedRowsAndBelowClearedColumnsThatAreReferenced() {
        child("a", "p (id) " + DELETE);
        child("b", "a (id) " + CLEAR);
        child("follows", "b (ref) " + UPDATE);
        child("stays", "b (id) " + DELETE + " " + UPDATE);
        child("restricts", "p (id)");

        assertThat(spell(delete("p"))).isEqualTo("a b follows");
        assertThat(delete("p").referencesTo(name("a")))
                .extracting(Reference::childName)
                .containsExactly(name("b"));
        assertThat(delete("p").staleAfterReplayOf(key -> !key.childName().equals(name("b"))))
                .containsExactlyInAnyOrder(name("b"), name("follows"));
        assertThat(delete("p")).isSameAs(delete("p"));
        assertThat(graph.mayCascade(name("restricts"))).isFalse();
    }

    @Test
    void cyclesAndSelfReferencesEnd() {
        child("a", "p (id) " + DELETE);
        child("tree", "tree (id) " + DELETE);
        run("ALTER TABLE p ADD FOREIGN KEY (k) REFERENCES a (id) " + DELETE);

        assertThat(spell(delete("p"))).isEqualTo("a p");
        assertThat(spell(delete("tree"))).isEqualTo("tree");
    }

    @Test
    void anUpdateCascadesOnlyIfAReferencedColumnMayHaveChanged() {
        child("a", "p (k) " + UPDATE + " " + DELETE);

        assertThat(spell(update(Map.of("k", 1, "n", 1), Map.of("k", 1, "n", 2))))
                .isEmpty();
        assertThat(spell(update(Map.of("k", 1), Map.of("k", 2)))).isEqualTo("a");
        assertThat(spell(update(Map.of("id", 1), Map.of("n", 2)))).isEmpty();
        assertThat(spell(update(Map.of("id", 1), Map.of("k", 2)))).isEqualTo("a?");
        assertThat(spell(graph.of(name("p")).of(row("p", Map.of("id", 1)), null)))
                .isEqualTo("a?");
    }

    @Test
    void aFilteredTableIsNeverNamedAndWhatLiesBelowItIsInexact() {
        child("hidden", "p (id) " + DELETE);
        child("a", "hidden (id) " + DELETE);
        child("b", "a (id) " + DELETE);

        assertThat(spell(delete("p"))).isEqualTo("a? b?");
        assertThat(delete("p").referencesTo(name("p"))).isEmpty();
        assertThat(spell(delete("hidden"))).isEqualTo("a b");
        assertThat(delete("hidden").ofFilteredParent()).isTrue();
    }

    @Test
    void keysThatCompeteForAColumnOrFeedAGeneratedOneAreInexact() {
        child("competes", "p (id) " + CLEAR + ", FOREIGN KEY (ref) REFERENCES p (k) " + DELETE);
        child("apart", "p (id) " + CLEAR + ", FOREIGN KEY (id) REFERENCES p (k) " + DELETE);
        child("feeds", "p (id) " + CLEAR + ", twice INT AS (ref * 2)");
        child("other", "p (id) " + CLEAR + ", twice INT AS (id * 2)");

        assertThat(spell(delete("p"))).isEqualTo("apart competes? feeds? other");
    }

    @Test
    void itFollowsLaterDdlAndItsUndoing() {
        assertThat(graph.mayCascade(name("p"))).isFalse();
        child("a", "p (id) " + DELETE);
        assertThat(spell(delete("p"))).isEqualTo("a");
        run("RENAME TABLE p TO elder, a TO b");
        assertThat(spell(delete("elder"))).isEqualTo("b");
        schema.settle();
        run("ALTER TABLE b DROP FOREIGN KEY b_ibfk_1");
        assertThat(spell(delete("elder"))).isEmpty();
        schema.revert();
        assertThat(spell(delete("elder"))).isEqualTo("b");
    }

    @Test
    void unknownKeysCountAsACascadeFromAnyTableIfTheyLieOnTheWay() {
        run("CREATE TABLE hidden (id INT PRIMARY KEY REFERENCES p (id))");
        assertThat(graph.mayCascade(name("p"))).isFalse();

        child("a", "hidden (id) " + DELETE);
        assertThat(graph.takeNewlyUnknown()).containsExactly(name("hidden"));
        assertThat(spell(delete("p"))).isEqualTo("a?");

        graph.ruleOut(name("hidden"));
        assertThat(graph.mayCascade(name("p"))).isFalse();
        graph.doubt(name("hidden"));
        assertThat(graph.takeNewlyUnknown()).containsExactly(name("hidden"));
    }

    private void child(String table, String reference) {
        run("CREATE TABLE " + table + " (id INT PRIMARY KEY, ref INT, FOREIGN KEY (ref) REFERENCES " + reference + ")");
    }

    private void run(String statement) {
        apply(schema, MARIADB, statement);
    }

    private Cascade delete(String table) {
        return graph.of(name(table)).of(row(table, Map.of("id", 1, "k", 1)), null);
    }

    private Cascade update(Map<String, Integer> before, Map<String, Integer> after) {
        return graph.of(name("p")).of(row("p", before), row("p", after));
    }

    private Row row(String table, Map<String, Integer> values) {
        return new Image(schema.table(name(table)).definition().ofRows(name(table)), values);
    }

    private record Image(Table table, Map<String, Integer> values) implements Row {
        @Override
        public void accept(ValueVisitor visitor) {
            table.columns().stream()
                    .filter(column -> values.containsKey(column.name()))
                    .forEach(column -> visitor.visitLong(column, values.get(column.name())));
        }
    }

    private static String spell(Cascade cascade) {
        return cascade.tables().stream()
                .map(table -> table.table() + (cascade.inexact().contains(table) ? "?" : ""))
                .collect(Collectors.joining(" "));
    }
}
