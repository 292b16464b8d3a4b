package dev.tailrace.format.charset;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.schema.definition.CharacterSets;
import java.util.Locale;

/** Every character set of MySQL and MariaDB. The two never give one collation id to different sets. */
enum ServerCharset {
    ARMSCII8("ISO-8859-1", "32 64 1056 1088"),
    ASCII("US-ASCII", "11 65 1035 1089"),
    BIG5("Big5", "1 84 1025 1108"),
    BINARY("", "63"),
    CP1250("windows-1250", "26 34 44 66 99 1050 1090"),
    CP1251("windows-1251", "14 23 50-52 1074-1075"),
    CP1256("windows-1256", "57 67 1081 1091"),
    CP1257("windows-1257", "29 58-59 1082-1083"),
    CP850("IBM850", "4 80 1028 1104"),
    CP852("IBM852", "40 81 1064 1105"),
    CP866("IBM866", "36 68 1060 1092"),
    CP932("windows-31j", "95-96 1119-1120"),
    DEC8("ISO-8859-1", "3 69 1027 1093"),
    EUCJPMS("x-eucJP-Open", "97-98 1121-1122"),
    EUCKR("x-windows-949", "19 85 1043 1109"),
    GB18030("GB18030", "248-250"),
    GB2312("GB2312", "24 86 1048 1110"),
    GBK("x-mswin-936", "28 87 1052 1111"),
    GEOSTD8("windows-1252", "92-93 1116-1117"),
    GREEK("ISO-8859-7", "25 70 1049 1094"),
    HEBREW("ISO-8859-8", "16 71 1040 1095"),
    HP8("US-ASCII", "6 72 1030 1096"),
    KEYBCS2("IBM437", "37 73 1061 1097"),
    KOI8R("KOI8-R", "7 74 1031 1098"),
    KOI8U("KOI8-U", "22 75 1046 1099"),
    LATIN1("windows-1252", "5 8 15 31 47-49 94 1032 1071"),
    LATIN2("ISO-8859-2", "2 9 21 27 77 1033 1101"),
    LATIN5("ISO-8859-9", "30 78 1054 1102"),
    LATIN7("ISO-8859-13", "20 41-42 79 1065 1103"),
    MACCE("x-MacCentralEurope", "38 43 1062 1067"),
    MACROMAN("x-MacRoman", "39 53 1063 1077"),
    SJIS("Shift_JIS", "13 88 1037 1112"),
    SWE7("US-ASCII", "10 82 1034 1106"),
    TIS620("TIS-620", "18 89 1042 1113"),
    UCS2("", "35 90 128-151 159 640-642 1059 1114 1152 1174 2560-2815"),
    UJIS("EUC-JP", "12 91 1036 1115"),
    UTF16("", "54-55 101-124 672-674 1078-1079 1125 1147 2816-3071"),
    UTF16LE("", "56 62 1080 1086"),
    UTF32("", "60-61 160-183 736-738 1084-1085 1184 1206 3072-3327"),
    UTF8MB3("", "33 76 83 192-215 223 576-579 1057 1107 1216 1238 2048-2303"),
    UTF8MB4("", "45-46 224-247 255-323 608-611 1069-1070 1248 1270 2304-2559");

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
