package dev.tailrace.format.charset;

/** ucs2, utf16, utf16le and utf32. The JDK's decoders would drop a leading byte-order mark or a lone surrogate. */
final class WideTranscoder extends Transcoder {
    private final int width;
    private final int highByte;
    private final boolean pairsSurrogates;

    WideTranscoder(ServerCharset charset) {
        super(false);
        width = charset == ServerCharset.UTF32 ? 4 : 2;
        highByte = charset == ServerCharset.UTF16LE ? 1 : 0;
        pairsSurrogates = charset == ServerCharset.UTF16 || charset == ServerCharset.UTF16LE;
    }

    /** MySQL can cut a value at a TINYTEXT's 255th byte, within a character, and drops that part when it converts. */
    @Override
    int endOfWholeCodes(byte[] bytes, int offset, int length) {
        int end = offset + length - length % width;
        return pairsSurrogates && end > offset && Character.isHighSurrogate(unit(bytes, end - 2)) ? end - 2 : end;
    }

    @Override
    int lengthAt(byte[] bytes, int at, int end) {
        if (pairsSurrogates && end - at >= 4 && Character.isSurrogatePair(unit(bytes, at), unit(bytes, at + 2))) {
            return 4;
        }
        return width;
    }

    @Override
    int codePointAt(byte[] bytes, int at, int length) {
        if (length == 2) {
            return unit(bytes, at);
        }
        char first = unit(bytes, at);
        char second = unit(bytes, at + 2);
        int codePoint = pairsSurrogates ? Character.toCodePoint(first, second) : first << 16 | second;
        return Character.isValidCodePoint(codePoint) ? codePoint : UNASSIGNED;
    }

    private char unit(byte[] bytes, int at) {
        return (char) (bytes[at + highByte] << 8 | (bytes[at + 1 - highByte] & 0xFF));
    }
}
