package dev.tailrace.it.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.ColumnDetails.ValueSource;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.engine.ChangeFollower;
import dev.tailrace.engine.ChangeSelector;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Defaults, generated columns, collations and keys, with information_schema as the oracle. */
class WholeDefinitionsIT {
    private static final List<String> STATEMENTS = List.of(
            """
            CREATE TABLE t (id INT PRIMARY KEY, a INT DEFAULT -07 UNIQUE, b DECIMAL(5,2) NOT NULL DEFAULT 1.5, r INT DEFAULT 1.6,
              s VARCHAR(9) COLLATE latin1_bin DEFAULT 'it\'\'s', e ENUM('x','y') DEFAULT 'Y', w DATETIME DEFAULT NOW(),
              g INT AS (id+1) STORED, v INT AS (id*2), p INT, UNIQUE (a, b), UNIQUE KEY pre (s(3)),
              FOREIGN KEY (p) REFERENCES parent (id) ON DELETE CASCADE) COLLATE utf8mb4_unicode_ci""",
            "ALTER TABLE t ALTER a DROP DEFAULT, ALTER s SET DEFAULT 'z', ADD q INT, ADD c CHAR(2) BINARY",
            "ALTER TABLE t ADD FOREIGN KEY (q) REFERENCES parent (k) ON UPDATE SET NULL ON DELETE NO ACTION",
            "ALTER TABLE parent CHANGE k renamed INT, RENAME TO elder",
            "ALTER TABLE t DROP INDEX a, ADD UNIQUE (a, c), RENAME INDEX a_2 TO two, MODIFY s VARCHAR(3) CHARSET latin1",
            "ALTER TABLE t DROP FOREIGN KEY t_ibfk_1",
            "ALTER TABLE t ADD CONSTRAINT own FOREIGN KEY (p) REFERENCES t (id) ON DELETE SET NULL",
            "RENAME TABLE t TO u",
            "ALTER TABLE u CHANGE q renamed INT",
            "ALTER TABLE u CHANGE b cost DECIMAL(6,3) DEFAULT 2",
            "ALTER TABLE u CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_bin",
            "CREATE TABLE t LIKE u");

    @OnEachFlavour
    void ddlEventsSayNothingUntrueAndRowsComeWithEveryDetail(Database database) throws InterruptedException {
        database.execute("CREATE TABLE parent (id INT AUTO_INCREMENT PRIMARY KEY, k INT UNIQUE)");
        try (ChangeFollower follower = follow(database, "*")) {
            int id = 0;
            for (String statement : STATEMENTS) {
                database.execute(statement);
                String table = database.column("SHOW TABLES LIKE 't'").isEmpty() ? "u" : "t";
                database.execute("INSERT INTO " + table + " (id, a, s) VALUES (" + ++id + ", NULL, NULL)");
                ChangeEvent event = next(follower);
                for (; event instanceof StatementChange ddl; event = next(follower)) {
                    assertThat(ddl.index())
                            .as("a definition was adopted after " + statement)
                            .isNotNegative();
                    if (ddl.definition() != null) {
                        assertThat(ddl.definition().details().uniqueKeys())
                                .as(statement)
                                .isNotNull();
                        assertThat(ddl.definition().details().foreignKeys())
                                .as(statement)
                                .isNotNull();
                        assertAgrees(database, ddl.definition(), false, statement);
                    }
                }
                assertAgrees(database, ((RowChange) event).definition(), true, statement);
            }
        }
    }

    @OnServers(ServerKind.MARIADB)
    void detailsThatChangeUnloggedArriveWithoutAnEventAndAFilteredTableBringsRows(Database database)
            throws InterruptedException {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY, a INT DEFAULT 1)", "CREATE TABLE shadow LIKE t");
        try (ChangeFollower follower = follow(database, "t")) {
            database.execute("INSERT INTO t (id) VALUES (1)");
            assertAgrees(database, ((RowChange) next(follower)).definition(), true, "the start");

            database.execute(
                    "SET sql_log_bin = 0; ALTER TABLE t ALTER a SET DEFAULT 2; SET sql_log_bin = 1",
                    "INSERT INTO t (id) VALUES (2)");
            assertAgrees(database, ((RowChange) next(follower)).definition(), true, "unlogged DDL");

            database.execute("RENAME TABLE t TO old, shadow TO t");
            SchemaChange swap = ((StatementChange) next(follower)).schemaChange();
            assertThat(swap.oldName()).isEqualTo(new TableName(database.name(), "shadow"));
            assertThat(swap.rowEffects()).containsExactly(RowEffect.ROWS_ADDED_OR_REMOVED);
        }
    }

    private static ChangeFollower follow(Database database, String tables) {
        return ChangeFollower.of(
                        Ports.HOST,
                        database.server().port(),
                        new Login(Server.USER, Server.PASSWORD),
                        TlsSettings.of(TlsSettings.Mode.REQUIRED))
                .select(ChangeSelector.tables(database.name() + "." + tables))
                .open();
    }

    private static ChangeEvent next(ChangeFollower follower) throws InterruptedException {
        return Objects.requireNonNull(follower.poll(Duration.ofMinutes(1)), "no event came");
    }

    /** @param whole false if a part may be unknown */
    private static void assertAgrees(Database database, Table table, boolean whole, String after) {
        TableDetails details = table.details();
        String where = " WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = '"
                + table.name().table() + "'";
        for (Map<String, String> row : database.rows("SELECT * FROM information_schema.COLUMNS" + where)) {
            ColumnDetails servers = column(row);
            ColumnDetails ours = details.column(servers.name());
            String text = ours.source().isGenerated() && ours.text() != null ? bare(ours.text()) : ours.text();
            assertThat(new ColumnDetails(
                            ours.name(),
                            ours.source(),
                            text == null && !whole ? servers.text() : text,
                            ours.collation() == null && !whole ? servers.collation() : ours.collation()))
                    .as(after)
                    .isEqualTo(servers);
        }
        assertThat(details.uniqueKeys().stream().map(key -> key.name() + " " + key.columns() + " " + key.prefixes()))
                .as(after)
                .containsExactlyInAnyOrderElementsOf(database.column("SELECT CONCAT(INDEX_NAME, ' ', "
                        + list("COLUMN_NAME", "SEQ_IN_INDEX") + ", ' ', " + list("IFNULL(SUB_PART, 0)", "SEQ_IN_INDEX")
                        + ") FROM information_schema.STATISTICS" + where + " AND NON_UNIQUE = 0 GROUP BY INDEX_NAME"));
        assertThat(details.foreignKeys())
                .as(after)
                .containsExactlyInAnyOrderElementsOf(
                        foreignKeys(database, table.name().table()));
    }

    private static String list(String column, String order) {
        return "'[', GROUP_CONCAT(" + column + " ORDER BY " + order + " SEPARATOR ', '), ']'";
    }

    private static ColumnDetails column(Map<String, String> row) {
        String extra = row.get("EXTRA");
        String text = Objects.toString(row.get("COLUMN_DEFAULT"), "NULL");
        ValueSource source = ValueSource.CONSTANT;
        if (extra.endsWith(" GENERATED")) {
            source = ValueSource.valueOf(extra.split(" ", 2)[0]);
            text = bare(row.get("GENERATION_EXPRESSION"));
        } else if (text.equals("NULL")) {
            source = extra.equals("auto_increment") ? ValueSource.AUTO_INCREMENT : ValueSource.NONE;
            text = "";
        } else if (bare(text).equalsIgnoreCase("current_timestamp")) {
            source = ValueSource.CURRENT_TIMESTAMP;
            text = "";
        } else if (text.startsWith("'")) {
            text = text.substring(1, text.length() - 1).replace("''", "'");
        }
        return new ColumnDetails(row.get("COLUMN_NAME"), source, text, Objects.toString(row.get("COLLATION_NAME"), ""));
    }

    private static String bare(String expression) {
        return expression.replaceAll("[`() ]", "");
    }

    private static List<ForeignKey> foreignKeys(Database database, String table) {
        String where = " WHERE CONSTRAINT_SCHEMA = DATABASE() AND TABLE_NAME = '" + table + "'";
        List<ForeignKey> keys = new ArrayList<>();
        for (Map<String, String> key :
                database.rows("SELECT * FROM information_schema.REFERENTIAL_CONSTRAINTS" + where)) {
            String name = key.get("CONSTRAINT_NAME");
            List<Map<String, String>> parts = database.rows(
                    "SELECT * FROM information_schema.KEY_COLUMN_USAGE WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = '"
                            + table + "' AND CONSTRAINT_NAME = '" + name + "' ORDER BY ORDINAL_POSITION");
            keys.add(new ForeignKey(
                    name,
                    parts.stream().map(part -> part.get("COLUMN_NAME")).toList(),
                    new TableName(key.get("UNIQUE_CONSTRAINT_SCHEMA"), key.get("REFERENCED_TABLE_NAME")),
                    parts.stream()
                            .map(part -> part.get("REFERENCED_COLUMN_NAME"))
                            .toList(),
                    action(key.get("DELETE_RULE")),
                    action(key.get("UPDATE_RULE"))));
        }
        return keys;
    }

    private static ForeignKey.Action action(String rule) {
        return ForeignKey.Action.valueOf(rule.replace("NO ACTION", "RESTRICT").replace(' ', '_'));
    }
}
