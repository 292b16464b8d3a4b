package dev.tailrace.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.row.Temporals;
import dev.tailrace.domain.row.Utf8;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Trait;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Prints binary JSON byte for byte as MySQL does, except that it is valid where 5.7 leaves out an escape. */
final class JsonPrinter {
    private static final List<String> LITERALS = List.of("null", "true", "false");
    /** The least that a value takes in its container: a type and an offset. */
    private static final int ENTRY_BYTES = 3;

    private static final int BYTES_PER_BASE64_LINE = 57;

    private final boolean pointInWholeDoubles;
    /** Damaged offsets could visit the same bytes without end, so no more may be printed than were stored. */
    private long unspentBytes;

    private byte[] out;
    private int length;

    JsonPrinter(Dialect server, long storedBytes) {
        pointInWholeDoubles = server.has(Trait.POINT_IN_WHOLE_DOUBLES);
        unspentBytes = storedBytes;
        out = new byte[Utf8.checkedSize(storedBytes + storedBytes / 8 + 32)];
    }

    /** For a part of a document that has been printed whole, and so is known to end. */
    static byte[] text(JsonNode sound, Dialect server) {
        JsonPrinter printer = new JsonPrinter(server, 0);
        printer.unspentBytes = Long.MAX_VALUE;
        printer.print(sound);
        return Arrays.copyOf(printer.out, printer.length);
    }

    byte[] array() {
        return out;
    }

    int length() {
        return length;
    }

    void print(JsonNode document) {
        print(document, 1);
    }

    void print(List<JsonEdit> edits) {
        ascii("[");
        String separator = "";
        for (JsonEdit edit : edits) {
            ascii(separator + "{\"op\": \"" + edit.operation().name().toLowerCase(Locale.ROOT) + "\", \"path\": ");
            quote(new ByteReader(edit.path().getBytes(UTF_8)));
            if (edit.value() != null) {
                ascii(", \"value\": ");
                print(edit.value());
            }
            ascii("}");
            separator = ", ";
        }
        ascii("]");
    }

    private void print(JsonNode node, int depth) {
        boolean object = node.isObject();
        if (!object && !node.isArray()) {
            printScalar((StoredJson) node);
            return;
        }
        if (depth > JsonNode.MAX_DEPTH) {
            throw ValueReader.damaged("a JSON document is nested more than " + JsonNode.MAX_DEPTH + " deep");
        }
        spend((long) ENTRY_BYTES * node.size());
        ascii(object ? "{" : "[");
        for (int i = 0; i < node.size(); i++) {
            if (i > 0) {
                ascii(", ");
            }
            if (object) {
                ByteReader key = node.key(i);
                spend(key.remaining());
                quote(key);
                ascii(": ");
            }
            print(node.child(i), depth + 1);
        }
        ascii(object ? "}" : "]");
    }

    private void printScalar(StoredJson scalar) {
        ByteReader in = scalar.data();
        switch (scalar.type) {
            case StoredJson.LITERAL -> ascii(literal(in.uint8()));
            case StoredJson.INT16 -> ascii(Integer.toString((short) in.uint16()));
            case StoredJson.UINT16 -> ascii(Integer.toString(in.uint16()));
            case StoredJson.INT32 -> ascii(Integer.toString((int) in.uint32()));
            case StoredJson.UINT32 -> ascii(Long.toString(in.uint32()));
            case StoredJson.INT64 -> ascii(Long.toString(in.int64()));
            case StoredJson.UINT64 -> ascii(Long.toUnsignedString(in.int64()));
            case StoredJson.DOUBLE -> ascii(JsonDouble.spell(Double.longBitsToDouble(in.int64()), pointInWholeDoubles));
            case StoredJson.STRING -> quote(counted(in));
            case StoredJson.OPAQUE -> printOpaque(in.uint8(), counted(in));
            default -> throw ValueReader.damaged("there is no JSON value of kind " + scalar.type);
        }
    }

    private static String literal(int code) {
        if (code >= LITERALS.size()) {
            throw ValueReader.damaged("there is no JSON literal " + code);
        }
        return LITERALS.get(code);
    }

    /** A value of an SQL type that JSON lacks. The codes of times are those of the old formats. */
    private void printOpaque(int typeCode, ByteReader in) {
        if (typeCode == StorageType.DECIMAL.code) {
            ascii(BinaryDecimal.read(in));
            return;
        }
        ascii("\"");
        if (typeCode == StorageType.OLD_TIME.code) {
            printTime(in.int64());
        } else if (typeCode == StorageType.DATE.code
                || typeCode == StorageType.OLD_DATETIME.code
                || typeCode == StorageType.OLD_TIMESTAMP.code) {
            printDate(in.int64(), typeCode != StorageType.DATE.code);
        } else {
            ascii("base64:type" + typeCode + ":");
            printBase64(in);
        }
        ascii("\"");
    }

    private void printBase64(ByteReader in) {
        while (in.hasRemaining()) {
            ascii(Base64.getEncoder().encodeToString(in.bytes(Math.min(in.remaining(), BYTES_PER_BASE64_LINE))));
            if (in.hasRemaining()) {
                ascii("\\n");
            }
        }
    }

    private void printTime(long packed) {
        long span = Math.abs(packed);
        long micros = TemporalReaders.packedTime(span >> 24, span & 0xFF_FFFF);
        length = Temporals.writeTime(reserve(Temporals.MAX_LENGTH), length, packed < 0 ? -micros : micros, 6);
    }

    private void printDate(long packed, boolean withTime) {
        PackedDateTime value = new PackedDateTime(packed >> 24);
        length = Temporals.writeDate(reserve(Temporals.MAX_LENGTH), length, value.year(), value.month(), value.day());
        if (withTime) {
            int micros = TemporalReaders.checkMicros(packed & 0xFF_FFFF);
            length = Temporals.writeTimeOfDay(out, length, value.hour(), value.minute(), value.second(), micros, 6);
        }
    }

    /** The bytes after a length that is stored seven bits at a time, lowest first. */
    private ByteReader counted(ByteReader in) {
        long count = 0;
        int next;
        int shift = 0;
        do {
            next = in.uint8();
            count |= (long) (next & 0x7F) << shift;
            shift += 7;
        } while (next >= 0x80 && shift < Integer.SIZE);
        spend(count);
        return in.slice(count);
    }

    private void quote(ByteReader text) {
        byte[] bytes = text.array();
        int end = text.position() + text.remaining();
        int plain = text.position();
        ascii("\"");
        for (int at = plain; at < end; at++) {
            int next = bytes[at] & 0xFF;
            if (next < ' ' || next == '"' || next == '\\') {
                append(bytes, plain, at);
                ascii(escape(next));
                plain = at + 1;
            }
        }
        append(bytes, plain, end);
        ascii("\"");
    }

    static String escape(int character) {
        int known = "\"\\\b\f\n\r\t".indexOf(character);
        return known >= 0
                ? "\\" + "\"\\bfnrt".charAt(known)
                : "\\u00" + HexFormat.of().toHexDigits((byte) character);
    }

    private void spend(long bytes) {
        unspentBytes -= bytes;
        if (unspentBytes < 0) {
            throw ValueReader.damaged("the parts of a JSON document overlap or run past its end");
        }
    }

    private void ascii(String text) {
        reserve(text.length());
        for (int i = 0; i < text.length(); i++) {
            out[length++] = (byte) text.charAt(i);
        }
    }

    private void append(byte[] bytes, int from, int to) {
        System.arraycopy(bytes, from, reserve(to - from), length, to - from);
        length += to - from;
    }

    private byte[] reserve(int more) {
        if (more > out.length - length) {
            out = Arrays.copyOf(out, Utf8.checkedSize((long) length + more + length / 2));
        }
        return out;
    }
}
