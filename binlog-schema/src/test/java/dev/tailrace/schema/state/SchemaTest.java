package dev.tailrace.schema.state;

import static dev.tailrace.schema.Schemas.MARIADB;
import static dev.tailrace.schema.Schemas.after;
import static dev.tailrace.schema.Schemas.name;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
    private static final String USUAL = "(my_row_id INT PRIMARY KEY, a INT NOT NULL)";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(my_row_id INT NOT NULL, a INT PRIMARY KEY)",
                "(my_row_id INT PRIMARY KEY, a INT UNSIGNED NOT NULL)",
                USUAL + " CHARSET gbk",
                USUAL + " ENGINE = MEMORY",
                USUAL + " WITH SYSTEM VERSIONING"
            })
    void manyTablesShareADefinitionOnlyIfTheyAreAlikeInEverything(String unusual) {
        String odd = "CREATE TABLE odd " + unusual;
        Stream<String> usual = IntStream.range(0, 200).mapToObj(i -> "CREATE TABLE t" + i + " " + USUAL);

        Schema schema = after(MARIADB, Stream.concat(usual, Stream.of(odd)).toArray(String[]::new));

        assertThat(definition(schema, "t199")).isSameAs(definition(schema, "t198"));
        assertThat(definition(schema, "odd"))
                .isNotEqualTo(definition(schema, "t199"))
                .usingRecursiveComparison()
                .isEqualTo(definition(after(MARIADB, odd), "odd"));
    }

    @Test
    void aDefinitionHasNoPartThatItsEqualsDoesNotKnow() {
        assertThat(DeclaredTable.class.getRecordComponents())
                .extracting("name")
                .containsExactly("columns", "keys", "charset", "engine", "versioned", "invisibleRowId", "details");
    }

    @Test
    void aDatabaseListsItsOwnTablesAndNotThoseOfItsNeighbours() {
        Schema schema = new Schema(NameRules.ofAnyServer(false));
        for (String database : List.of("sho", "shop", "shop ", "shop2", "Shop")) {
            schema.put(new TableName(database, "a"), TableState.VIEW);
            schema.put(new TableName(database, "水"), TableState.VIEW);
        }

        assertThat(schema.tablesIn("shop")).containsExactly(new TableName("shop", "a"), new TableName("shop", "水"));
    }

    private static DeclaredTable definition(Schema schema, String table) {
        return schema.table(name(table)).definition();
    }
}
