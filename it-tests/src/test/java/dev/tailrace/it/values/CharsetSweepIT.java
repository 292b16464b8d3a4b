package dev.tailrace.it.values;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

/** Every code of every character set, and every collation, against the server's own conversion. */
class CharsetSweepIT {
    private static final int COLUMNS_PER_TABLE = 300;

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers({ServerKind.MARIADB, ServerKind.MARIADB_11_8, ServerKind.MYSQL_8_4})
    @InLongRound(ServerKind.MYSQL_8_4)
    void everyCodeAndCollationIsDecodedAsTheServerConvertsIt(Database database) {
        Ledger ledger = new Ledger(database);
        database.execute(
                "SET group_concat_max_len = 1000000, max_error_count = 0",
                "CREATE TABLE bytes (b INT PRIMARY KEY)",
                "INSERT INTO bytes VALUES "
                        + IntStream.range(0, 256).mapToObj(b -> "(" + b + ")").collect(Collectors.joining(",")));
        tailrace.configure(database).catchUp();

        for (Map<String, String> charset : database.rows(
                "SELECT character_set_name AS name, maxlen AS bytes FROM information_schema.character_sets WHERE character_set_name <> 'binary'")) {
            sweep(ledger, charset.get("name"), Integer.parseInt(charset.get("bytes")));
        }
        ledger.withFullMetadata(() -> useEveryCollation(ledger, database));

        ledger.assertMatches(tailrace.catchUp().rows());
    }

    private static void sweep(Ledger ledger, String charset, int maxBytes) {
        String table = "in_" + charset;
        ledger.create(table, "codes MEDIUMTEXT CHARACTER SET " + charset, "");
        List<String> sources = new ArrayList<>();
        if (charset.matches("ucs2|utf16.*|utf32")) {
            sources.add("SELECT x.b, CHAR(" + (charset.equals("utf32") ? "0, x.b % 17, " : "")
                    + "x.b, y.b) AS code FROM bytes x, bytes y"
                    // MySQL's CONVERT fails on the surrogates that ucs2 can hold.
                    + (charset.equals("ucs2") ? " WHERE x.b NOT BETWEEN 216 AND 223" : ""));
        } else {
            sources.add("SELECT b, CHAR(b) AS code FROM bytes");
            if (maxBytes > 1) {
                sources.add("SELECT x.b, CHAR(x.b, y.b) AS code FROM bytes x, bytes y WHERE x.b >= 128");
            }
        }
        if (charset.matches("ujis|eucjpms")) {
            sources.add(
                    "SELECT x.b, CHAR(143, x.b, y.b) AS code FROM bytes x, bytes y WHERE x.b >= 160 AND y.b >= 160");
        } else if (charset.equals("gb18030")) {
            // All of the basic plane, and the first and last codes of the others with their unassigned neighbours.
            sources.add("SELECT y.b, CHAR(w.b, x.b, y.b, z.b) AS code FROM bytes w, bytes x, bytes y, bytes z"
                    + " WHERE x.b BETWEEN 48 AND 57 AND y.b BETWEEN 129 AND 254 AND z.b BETWEEN 48 AND 57"
                    + " AND w.b IN (129, 130, 131, 132, 143, 144, 227, 254)"
                    + " AND (w.b <= 132 OR (w.b, x.b) IN ((143, 57), (144, 48), (227, 50), (254, 57)))");
        }
        String converted = "CONVERT(code USING " + charset + ")";
        for (String source : sources) {
            ledger.change(
                    table,
                    "INSERT IGNORE INTO " + table + " (codes) SELECT GROUP_CONCAT(code SEPARATOR '') FROM (" + source
                            + ") codes"
                            + " WHERE CAST(" + converted + " AS BINARY) = code AND CHAR_LENGTH(" + converted
                            + ") = 1 GROUP BY b");
        }
    }

    /** Under full metadata, so that only the collation's id says what the bytes mean. */
    private static void useEveryCollation(Ledger ledger, Database database) {
        List<String> all = database.column(
                database.server().kind().isMariaDb()
                        ? "SELECT full_collation_name FROM information_schema.collation_character_set_applicability"
                        : "SELECT collation_name FROM information_schema.collations");
        for (int first = 0; first < all.size(); first += COLUMNS_PER_TABLE) {
            List<String> collations = all.subList(first, Math.min(first + COLUMNS_PER_TABLE, all.size()));
            String table = "collated_" + first;
            ledger.create(
                    table,
                    collations.stream()
                            .map(name -> "`" + name + "` VARCHAR(12) COLLATE `" + name + "`")
                            .collect(Collectors.joining(", ")),
                    "ENGINE = MyISAM");
            ledger.change(
                    table,
                    "INSERT IGNORE INTO " + table + " VALUES (1" + ", 'aéłЖєאشΩกაՖ水'".repeat(collations.size()) + ")");
        }
    }
}
