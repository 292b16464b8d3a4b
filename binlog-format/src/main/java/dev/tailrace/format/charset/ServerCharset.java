package dev.tailrace.format.charset;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.schema.definition.CharacterSets;
import java.util.Locale;

/** Every character set of MySQL and MariaDB. The two never give one collation id to different sets. */
enum ServerCharset {
    ARMSCII8("ISO-8859-1", "32 64"),
    ASCII("US-ASCII", "11 65"),
    BIG5("Big5", "1 84"),
    BINARY("", "63"),
    CP1250("windows-1250", "26 34 44 66 99"),
    CP1251("windows-1251", "14 23 50-52"),
    CP1256("windows-1256", "57 67"),
    CP1257("windows-1257", "29 58-59"),
    CP850("IBM850", "4 80"),
    CP852("IBM852", "40 81"),
    CP866("IBM866", "36 68"),
    CP932("windows-31j", "95-96"),
    DEC8("ISO-8859-1", "3 69"),
    EUCJPMS("x-eucJP-Open", "97-98"),
    EUCKR("x-windows-949", "19 85"),
    GB18030("GB18030", "248-250"),
    GB2312("GB2312", "24 86"),
    GBK("x-mswin-936", "28 87"),
    GEOSTD8("windows-1252", "92-93"),
    GREEK("ISO-8859-7", "25 70"),
    HEBREW("ISO-8859-8", "16 71"),
    HP8("US-ASCII", "6 72"),
    KEYBCS2("IBM437", "37 73"),
    KOI8R("KOI8-R", "7 74"),
    KOI8U("KOI8-U", "22 75"),
    LATIN1("windows-1252", "5 8 15 31 47-49 94"),
    LATIN2("ISO-8859-2", "2 9 21 27 77"),
    LATIN5("ISO-8859-9", "30 78"),
    LATIN7("ISO-8859-13", "20 41-42 79"),
    MACCE("x-MacCentralEurope", "38 43"),
    MACROMAN("x-MacRoman", "39 53"),
    SJIS("Shift_JIS", "13 88"),
    SWE7("US-ASCII", "10 82"),
    TIS620("TIS-620", "18 89"),
    UCS2("", "35 90 128-151 159 640-642 2560-2815"),
    UJIS("EUC-JP", "12 91"),
    UTF16("", "54-55 101-124 672-674 2816-3071"),
    UTF16LE("", "56 62"),
    UTF32("", "60-61 160-183 736-738 3072-3327"),
    UTF8MB3("", "33 76 83 192-215 223 576-579 2048-2303"),
    UTF8MB4("", "45-46 224-247 255-323 608-611 2304-2559");

    final String serverName = name().toLowerCase(Locale.ROOT);
    final int maxBytes = CharacterSets.maxBytes(serverName);
    /** The nearest JDK charset; empty for the encodings of Unicode, which need no table. */
    final String jdkName;
    /** Ids and ranges of ids. */
    final String collations;

    ServerCharset(String jdkName, String collations) {
        this.jdkName = jdkName;
        this.collations = collations;
    }

    static ServerCharset named(String name) {
        String canonical = CharacterSets.canonical(name);
        for (ServerCharset charset : values()) {
            if (charset.serverName.equals(canonical)) {
                return charset;
            }
        }
        throw new DecodeException("The character set '" + name + "' is unknown to this version of Tailrace.");
    }
}
