package dev.tailrace.domain.position;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/**
 * Reads both servers' notations in one pass. It refuses some text that MySQL would accept and then read in a way nobody
 * meant: a UUID or tag with no numbers and a backward interval (both dropped), and a leading zero (octal).
 */
final class GtidText {
    private static final String MYSQL_SET = "MySQL GTID set";
    private static final String UUID_FORM = "a UUID such as 3e11fa47-71ca-11e1-9e33-c80aa9429562";
    private static final String NUMBER_FORM = "a number from 1 to " + MySqlGtid.MAX_NUMBER + ", without leading zeros";
    private static final String MARIADB_FORM = "domain-server-sequence, such as 0-1-42";
    private static final int UUID_LENGTH = 36;
    private static final int LONGEST_QUOTE = 80;
    private static final char END = '\uffff';

    private final String text;
    private final String subject;
    private int at;

    /** Where the part being read began, which is what an error shows. */
    private int part;

    private GtidText(String text, String subject) {
        this.text = text;
        this.subject = subject;
    }

    /**
     * Judged by the first entry alone, and loosely, so that a mistyped one is explained in the notation it resembles.
     */
    static boolean isMariaDb(String text) {
        GtidText in = new GtidText(text, "");
        in.nextEntry();
        int start = in.at;
        int dashes = 0;
        while (isDigit(in.peek()) || in.peek() == '-') {
            dashes += text.charAt(in.at++) == '-' ? 1 : 0;
        }
        boolean startsLikeUuid =
                text.indexOf('-', start) == start + 8 && (dashes > 2 || (in.peek() != ':' && isWord(in.peek())));
        return dashes > 0 && !startsLikeUuid && in.peek() != ':';
    }

    static PackedSet mySqlSet(String text) {
        GtidText in = new GtidText(text, MYSQL_SET);
        PackedSet.Builder set = new PackedSet.Builder();
        while (in.nextEntry()) {
            TaggedUuid origin = new TaggedUuid(in.uuid(), "");
            do {
                if (!isDigit(in.startPart())) {
                    origin = new TaggedUuid(origin.uuid(), in.tag());
                    in.startPart();
                }
                long first = in.number();
                long last = in.skip('-') ? in.number() : first;
                if (last < first) {
                    throw in.expected("an interval that does not end before it starts");
                }
                set.add(origin, first, last);
            } while (in.skip(':'));
            in.endEntry("an interval such as 1-5, then ':', ',' or the end");
        }
        return set.build();
    }

    static MySqlGtid mySqlGtid(String text) {
        GtidText in = new GtidText(text, "MySQL GTID");
        UUID uuid = in.uuid();
        String tag = isDigit(in.startPart()) ? "" : in.tag();
        in.startPart();
        MySqlGtid gtid = new MySqlGtid(uuid, tag, in.number());
        in.end("a single GTID: uuid:number or uuid:tag:number");
        return gtid;
    }

    static List<MariaDbGtid> mariaDbGtids(String text) {
        GtidText in = new GtidText(text, "MariaDB position");
        List<MariaDbGtid> gtids = new ArrayList<>();
        while (in.nextEntry()) {
            gtids.add(in.triple());
            in.endEntry(MARIADB_FORM + ", then ',' or the end");
        }
        return gtids;
    }

    static MariaDbGtid mariaDbGtid(String text) {
        GtidText in = new GtidText(text, "MariaDB GTID");
        MariaDbGtid gtid = in.triple();
        in.end("a single GTID: " + MARIADB_FORM);
        return gtid;
    }

    /** Text for a message: on one line, and cut short because a set may run to megabytes. */
    static String quote(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return "'" + shown.strip().replaceAll("[\\s\\p{Cc}]+", " ") + "'";
    }

    /** Reads a UUID and the colon after it. {@link UUID#fromString} would let short groups and signs through. */
    private UUID uuid() {
        startPart();
        long high = (hex(8) << 32) | (hexAfterDash(4) << 16) | hexAfterDash(4);
        long low = (hexAfterDash(4) << 48) | hexAfterDash(12);
        if (!skip(':')) {
            throw expected(UUID_FORM + ", then ':' and a number");
        }
        return new UUID(high, low);
    }

    private long hexAfterDash(int digits) {
        if (peek() != '-') {
            throw expected(UUID_FORM);
        }
        at++;
        return hex(digits);
    }

    private long hex(int digits) {
        long value = 0;
        for (int i = 0; i < digits; i++, at++) {
            char c = peek();
            if (!HexFormat.isHexDigit(c)) {
                throw expected(UUID_FORM);
            }
            value = (value << 4) | HexFormat.fromHexDigit(c);
        }
        return value;
    }

    /** Reads a tag and the colon after it. */
    private String tag() {
        while (isWord(peek())) {
            at++;
        }
        String tag = text.substring(part, at).toLowerCase(Locale.ROOT);
        if (tag.isEmpty() || !TaggedUuid.isTag(tag) || !skip(':')) {
            throw expected(
                    "an interval such as 1-5, or a tag (" + TaggedUuid.TAG_FORM + ") and then ':' and an interval");
        }
        return tag;
    }

    private long number() {
        skipSpace();
        if (peek() == '0') {
            throw expected(NUMBER_FORM);
        }
        return unsigned(MySqlGtid.MAX_NUMBER, NUMBER_FORM);
    }

    private MariaDbGtid triple() {
        startPart();
        return new MariaDbGtid(idAndDash(), idAndDash(), unsigned(-1, MARIADB_FORM + ", with a sequence below 2^64"));
    }

    private long idAndDash() {
        long id = unsigned(MariaDbGtid.MAX_ID, MARIADB_FORM + ", with a domain and a server below 2^32");
        if (!skip('-')) {
            throw expected(MARIADB_FORM);
        }
        return id;
    }

    private long unsigned(long max, String form) {
        int start = at;
        long value = 0;
        for (char c = peek(); isDigit(c); c = peek()) {
            value = value * 10 + (c - '0');
            at++;
        }
        if (at - start > 18) { // Only so long a number can have overflowed.
            try {
                value = Long.parseUnsignedLong(text, start, at, 10);
            } catch (NumberFormatException tooLarge) {
                throw expected(form);
            }
        }
        if (at == start || Long.compareUnsigned(value, max) > 0) {
            throw expected(form);
        }
        return value;
    }

    private boolean nextEntry() {
        while (skip(',')) {
            part = at;
        }
        return at < text.length();
    }

    private void endEntry(String form) {
        if (!skip(',')) {
            end(form);
        }
    }

    private void end(String form) {
        skipSpace();
        if (at < text.length()) {
            throw expected(form);
        }
    }

    private char startPart() {
        skipSpace();
        part = at;
        return peek();
    }

    private boolean skip(char separator) {
        skipSpace();
        boolean found = peek() == separator;
        at += found ? 1 : 0;
        return found;
    }

    private void skipSpace() {
        while (peek() <= ' ' && Character.isWhitespace(peek())) {
            at++;
        }
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : END;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isWord(char c) {
        return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    }

    private IllegalArgumentException expected(String form) {
        int end = Math.max(at, Math.min(part + 1, text.length()));
        while (end < text.length() && end < at + UUID_LENGTH && text.charAt(end) != ':' && text.charAt(end) != ',') {
            end++;
        }
        String found = part == end ? "the end" : quote(text.substring(part, end));
        return new IllegalArgumentException(
                "Bad " + subject + ": found " + found + " at character " + (part + 1) + ", expected " + form);
    }
}
