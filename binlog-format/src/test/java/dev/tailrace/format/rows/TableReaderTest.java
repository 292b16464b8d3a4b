package dev.tailrace.format.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Extensions;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.ColumnDefinition.Role;
import dev.tailrace.schema.definition.TableDefinition;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What our real servers cannot be made to write. */
class TableReaderTest {
    private static final Dialect MYSQL = dialect(false, 80402, Trait.SIGN_FOR_YEAR, Trait.FUNCTIONAL_KEYS);
    private static final Dialect MARIADB = dialect(true, 101100, Trait.SIGN_FOR_YEAR, Trait.HIDES_OLD_FRACTIONS);
    private static final String NO_METADATA = "00" + "ff";

    @Test
    void aDefinitionThatContradictsTheMapSaysHow() {
        TableMap unsignedInt = map(MYSQL, "01" + "03" + NO_METADATA + "010180");

        assertThatThrownBy(() -> TableReader.of(unsignedInt, definition(TypeName.INT)))
                .isInstanceOf(DefinitionMismatchException.class)
                .hasMessage(
                        "The definition of d.t does not match the log: its column c0 is INT, but the log has INT UNSIGNED.");
        assertThatThrownBy(() -> TableReader.of(unsignedInt, definition(TypeName.INT, TypeName.INT)))
                .isInstanceOf(DefinitionMismatchException.class)
                .hasMessageContaining("2 columns, but the log has 1");
    }

    @Test
    void temporalsFromBeforeMySql56AreRead() {
        TableMap map = map(dialect(false, 50562), "03" + "0b0c07" + NO_METADATA);
        TableReader reader = TableReader.of(map, definition(TypeName.TIME, TypeName.DATETIME, TypeName.TIMESTAMP));

        assertThat(insert(reader, "03" + "ff" + "00" + "ffffff" + "0100000000000000" + "01000000")
                        .toMap()
                        .values())
                .containsExactly("-00:00:01", "0000-00-00 00:00:01", "1970-01-01T00:00:01Z");
    }

    @Test
    void mariaDbsOldTemporalsAreNeverGuessed() {
        assertThatThrownBy(() -> TableReader.of(map(MARIADB, "01" + "0c" + NO_METADATA)))
                .isInstanceOf(DecodeException.class)
                .hasMessageContainingAll("d.t", "@1", "definition");
    }

    @Test
    void signsAfterAYearAreNotTakenFromEarlyMySql80() {
        // There the one set bit is the INT's, though later releases give it to the YEAR.
        TableMap map = map(dialect(false, 80011), "02" + "0d03" + NO_METADATA + "010180");

        assertThatThrownBy(insert(TableReader.of(map), "02" + "ff" + "00" + "01" + "ffffffff")::toMap)
                .hasMessageContainingAll("d.t, column @2", "sign is unknown");
    }

    @Test
    void anUnknownTypeOrCollationStopsOnlyATableThatIsRead() {
        TableMap unknownType = map(MYSQL, "01" + "63" + NO_METADATA);
        TableMap unknownCollation = map(MYSQL, "01" + "0f" + "020a00" + "ff" + "0203fcf401");

        assertThat(unknownType.name()).hasToString("d.t");
        assertThatThrownBy(unknownType::describesItself).hasMessageContainingAll("d.t", "type 99");
        assertThatThrownBy(unknownCollation::describesItself).hasMessageContainingAll("d.t", "collation with id 500");
    }

    @Test
    void aKeylessTablesLastBigintIsHiddenOnlyIfTheServerOrItsNameSaysSo() {
        String columns = "02" + "0308" + NO_METADATA;
        Dialect alibaba = MYSQL.with(new Extensions() {
            @Override
            public boolean hidesRowIds() {
                return true;
            }
        });
        String names = "041c" + "026330" + "18" + HexFormat.of().formatHex("__#alibaba_rds_row_id#__".getBytes(UTF_8));
        TableMap named = map(MYSQL, columns + "010100" + names);
        TableDefinition keyless = definition(TypeName.INT);
        TableDefinition keyed = new TableDefinition(keyless.name(), keyless.columns(), List.of("c0"));

        assertThat(named.describesItself()).isFalse();
        for (TableMap map : List.of(map(alibaba, columns), named)) {
            assertThat(insert(TableReader.of(map, keyless), "02" + "ff" + "00" + "07000000" + "0900000000000000")
                            .toMap())
                    .containsExactly(Map.entry("c0", 7L));
            assertThatThrownBy(() -> TableReader.of(map, keyed)).isInstanceOf(DefinitionMismatchException.class);
        }
        assertThatThrownBy(() -> TableReader.of(map(MYSQL, columns), keyless))
                .isInstanceOf(DefinitionMismatchException.class);
    }

    @Test
    void aJsonDocumentThatPointsIntoItselfIsRefused() {
        // Each array's two elements are both the next array, so 40 of them would print a million million values.
        String document = "02" + ("0200" + "0000" + "020a00" + "020a00").repeat(40) + "00000400";
        TableReader reader = TableReader.of(map(MYSQL, "01" + "f5" + "0102" + "ff"));
        String length = HexFormat.of().toHexDigits(Short.reverseBytes((short) (document.length() / 2)));

        assertThatThrownBy(insert(reader, "01" + "ff" + "00" + length + document)::toMap)
                .hasMessageContainingAll("d.t, column @1", "overlap");
    }

    @Test
    void aJsonDocumentDeeperThanAnyServersIsRefused() {
        String document = "02" + ("0100" + "0000" + "020700").repeat(9000) + "00000400";
        TableReader reader = TableReader.of(map(MYSQL, "01" + "f5" + "0102" + "ff"));
        String length = HexFormat.of().toHexDigits(Short.reverseBytes((short) (document.length() / 2)));

        assertThatThrownBy(insert(reader, "01" + "ff" + "00" + length + document)::toMap)
                .hasMessageContaining("more than 150 deep");
    }

    private static TableDefinition definition(TypeName... types) {
        List<ColumnDefinition> columns = new ArrayList<>();
        for (TypeName type : types) {
            columns.add(new ColumnDefinition("c" + columns.size(), DataType.of(type), true, Role.DATA));
        }
        return new TableDefinition(new TableName("d", "t"), columns, List.of());
    }

    private static Dialect dialect(boolean mariaDb, int number, Trait... traits) {
        return new Dialect(new ServerVersion(mariaDb, number), Set.of(traits));
    }

    /** From the column count on: types, metadata, the bitmap of nullable columns, optional metadata. */
    private static TableMap map(Dialect server, String hex) {
        return TableMap.parse(event(EventType.TABLE_MAP, "016400" + "017400" + hex), server);
    }

    /** From the column count on: the bitmap of present columns, that of NULLs, the values. */
    private static Row insert(TableReader reader, String hex) {
        List<Row> rows = new ArrayList<>();
        reader.read(event(EventType.WRITE_ROWS_V1, hex), (type, before, after, size) -> rows.add(after));
        assertThat(rows).hasSize(1);
        return rows.get(0);
    }

    private static Event event(int type, String afterTableId) {
        byte[] bytes = HexFormat.of().parseHex("00".repeat(Event.HEADER_LENGTH + 8) + afterTableId);
        bytes[4] = (byte) type;
        return new Event(bytes, 0, bytes.length);
    }
}
