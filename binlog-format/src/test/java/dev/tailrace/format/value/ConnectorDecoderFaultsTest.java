package dev.tailrace.format.value;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.shyiko.mysql.binlog.event.Event;
import com.github.shyiko.mysql.binlog.event.TableMapEventData;
import com.github.shyiko.mysql.binlog.event.XidEventData;
import com.github.shyiko.mysql.binlog.event.deserialization.ChecksumType;
import com.github.shyiko.mysql.binlog.event.deserialization.ColumnType;
import com.github.shyiko.mysql.binlog.event.deserialization.EventDeserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.WriteRowsEventDataDeserializer;
import com.github.shyiko.mysql.binlog.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Date;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Why events and values are not decoded by mysql-binlog-connector-java: it gives wrong answers and no error. The tests
 * on real servers hold our own decoder to the same cases.
 */
class ConnectorDecoderFaultsTest {
    private static final int XID = 16;
    private static final int MARIADB_COMPRESSED_WRITE_ROWS = 166;

    @Test
    void theLargestUnsignedBigintBecomesMinusOne() throws IOException {
        assertThat(value(ColumnType.LONGLONG, 0, "ffffffffffffffff")).isEqualTo(-1L);
    }

    @Test
    void minusOneSecondBecomesOverAThousandHours() throws IOException {
        assertThat(((Date) value(ColumnType.TIME_V2, 0, "7fffff")).getTime()).isGreaterThan(1000 * 3_600_000L);
    }

    @Test
    void theYearZeroBecomes1900() throws IOException {
        assertThat(value(ColumnType.YEAR, 0, "00")).isEqualTo(1900);
    }

    @Test
    void theZeroDateBecomesNull() throws IOException {
        assertThat(value(ColumnType.DATE, 0, "000000")).isNull();
    }

    @Test
    void latin1TextIsGarbled() throws IOException {
        assertThat(value(ColumnType.VARCHAR, 10, "035a6feb")).isEqualTo("Zo\ufffd");
    }

    @Test
    void aWrongChecksumGoesUnnoticed() throws IOException {
        XidEventData commit = event(XID, "2a00000000000000" + "deadbeef").getData();

        assertThat(commit.getXid()).isEqualTo(42);
    }

    @Test
    void mariaDbsCompressedRowsVanish() throws IOException {
        Event rows = event(MARIADB_COMPRESSED_WRITE_ROWS, "0100000000000100" + "0101" + "8105789c" + "00000000");

        assertThat((Object) rows.getData()).isNull();
    }

    /** Decodes an insert into a table of one column. */
    private static Object value(ColumnType type, int metadata, String hex) throws IOException {
        TableMapEventData table = new TableMapEventData();
        table.setColumnTypes(new byte[] {(byte) type.getCode()});
        table.setColumnMetadata(new int[] {metadata});
        byte[] body = HexFormat.of().parseHex("010000000000" + "0000" + "01" + "01" + "00" + hex);
        return new WriteRowsEventDataDeserializer(Map.of(1L, table))
                .deserialize(new ByteArrayInputStream(body))
                .getRows()
                .get(0)[0];
    }

    @SuppressWarnings("deprecation") // Spares the format description that would announce checksums.
    private static Event event(int type, String hex) throws IOException {
        byte[] body = HexFormat.of().parseHex(hex);
        ByteBuffer event = ByteBuffer.allocate(19 + body.length).order(ByteOrder.LITTLE_ENDIAN);
        event.put(4, (byte) type).putInt(9, event.capacity()).put(19, body);
        EventDeserializer decoder = new EventDeserializer();
        decoder.setChecksumType(ChecksumType.CRC32);
        return decoder.nextEvent(new ByteArrayInputStream(event.array()));
    }
}
