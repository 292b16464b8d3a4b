package dev.tailrace.schema.state;

import static dev.tailrace.schema.Schemas.MARIADB;
import static dev.tailrace.schema.Schemas.name;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.schema.Schemas;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class StoredSchemaTest {
    private final Map<String, byte[]> stored = new TreeMap<>();
    private final Schema schema = Schemas.after(
            MARIADB,
            "CREATE TABLE `a/b é` (id SERIAL KEY, e ENUM('😀'), t TEXT, d DECIMAL(9,2), UNIQUE u (t(9)) USING HASH) ENGINE=Aria WITH SYSTEM VERSIONING",
            "CREATE TABLE t (a INT DEFAULT 1, b CHAR COLLATE latin1_bin, FOREIGN KEY (a) REFERENCES e.p (id) ON DELETE CASCADE)",
            "CREATE TABLE odd (a HOLOGRAM)",
            "CREATE VIEW v AS SELECT 1");

    @Test
    void whatIsStoredComesBackTheSame() {
        store();

        Schema restored = restore();

        assertThat(restored.tableNames())
                .hasSize(4)
                .allSatisfy(name -> assertThat(restored.table(name)).isEqualTo(schema.table(name)));
        assertThat(restored.database("d")).isEqualTo(new DatabaseState("latin1", true));
        assertThat(StoredSchema.drain(restored)).isEmpty();
    }

    @Test
    void aStatementRewritesOnlyTheTablesThatItChanges() {
        store();

        Schemas.apply(schema, MARIADB, "RENAME TABLE t TO u", "CREATE TABLE brief (a INT)", "DROP TABLE brief");

        assertThat(store()).containsExactly("schema/table/d/t", "schema/table/d/u");
        assertThat(stored).doesNotContainKey("schema/table/d/t");
    }

    @Test
    void revertingGoesBackToWhatWasStored() {
        store();
        Schemas.apply(schema, MARIADB, "ALTER TABLE t ADD b INT", "DROP DATABASE d");

        schema.revert();

        assertThat(Schemas.spell(schema, name("t"))).isEqualTo("a INT, b CHAR(1) latin1");
        assertThat(store()).isEmpty();
    }

    @Test
    void theFirstVersionOfTheFormatStaysReadable() {
        stored.put(
                "schema/table/d/t",
                HexFormat.of()
                        .parseHex("0101" + "0001" + "000161" + "0003494e54" + "00000000" + "00" + "01" + "0000" + "0000"
                                + "01" + "000444415441" + "00000000" + "0000" + "0000" + "0000" + "0000" + "00"
                                + "00"));

        assertThat(Schemas.spell(restore(), name("t"))).isEqualTo("a INT UNSIGNED");
        assertThat(restore().table(name("t")).visible(name("t")).details()).isEqualTo(TableDetails.UNKNOWN);
    }

    @Test
    void aNewerOrDamagedEntryIsRefusedByName() {
        for (byte[] value : List.of(new byte[] {3, 0, 0, 0, 0, 0}, new byte[] {1, 1, 0}, new byte[0])) {
            stored.put("schema/table/d/t", value);

            assertThatThrownBy(this::restore)
                    .isInstanceOf(TailraceException.class)
                    .hasMessageContaining("schema/table/d/t");
        }
    }

    private List<String> store() {
        List<CheckpointEntry> entries = StoredSchema.drain(schema);
        entries.forEach(entry -> stored.compute(entry.key(), (key, old) -> entry.value()));
        return entries.stream().map(CheckpointEntry::key).toList();
    }

    private Schema restore() {
        Schema restored = new Schema(NameRules.ofAnyServer(false));
        StoredSchema.restore(
                new Checkpoint() {
                    @Override
                    public Set<String> keys() {
                        return stored.keySet();
                    }

                    @Override
                    public byte[] get(String key) {
                        return stored.get(key);
                    }
                },
                restored);
        return restored;
    }
}
