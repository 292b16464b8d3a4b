package dev.tailrace.format.charset;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.Utf8;
import java.nio.charset.Charset;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Character sets by the servers' names for them. An unknown name is a {@link DecodeException}. */
public final class Charsets {
    private static final Map<ServerCharset, Transcoder> LOADED = new EnumMap<>(ServerCharset.class);

    private Charsets() {}

    /** The text as the server would convert it to utf8mb4. {@code binary} is taken to be UTF-8 already. */
    public static String decode(String charset, byte[] bytes, int offset, int length) {
        Transcoder transcoder = transcoder(charset);
        if (transcoder == null || transcoder.isSameInUtf8(bytes, offset, length)) {
            return Utf8.decode(bytes, offset, length);
        }
        byte[] utf8 = transcoder.newBuffer(bytes, offset, length);
        return Utf8.decode(utf8, 0, transcoder.toUtf8(bytes, offset, length, utf8));
    }

    /** Whether the set has every character of the text. The nearest JDK charset answers for those that need a table. */
    public static boolean holds(String charset, String text) {
        ServerCharset set = ServerCharset.named(charset);
        return switch (set) {
            case UTF8MB3, UCS2 -> text.codePointCount(0, text.length()) == text.length();
            default ->
                set.jdkName.isEmpty()
                        || Charset.forName(set.jdkName).newEncoder().canEncode(text);
        };
    }

    /** The most bytes that one character takes. */
    public static int maxBytes(String charset) {
        return ServerCharset.named(charset).maxBytes;
    }

    /** Null if the set's bytes need no conversion. */
    public static @Nullable Transcoder transcoder(String charset) {
        if (charset.equals("utf8mb4")) {
            return null;
        }
        ServerCharset set = ServerCharset.named(charset);
        return switch (set) {
            case UTF8MB3, UTF8MB4, BINARY -> null;
            case UCS2, UTF16, UTF16LE, UTF32 -> new WideTranscoder(set);
            default -> table(set);
        };
    }

    private static synchronized Transcoder table(ServerCharset charset) {
        Transcoder table = LOADED.get(charset);
        if (table == null) {
            table = new TableTranscoder(charset);
            LOADED.put(charset, table);
        }
        return table;
    }
}
