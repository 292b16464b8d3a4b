package dev.tailrace.it.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import org.junit.jupiter.api.AutoClose;

/** Tables that differ only in name are read by the same objects. Those that differ in anything else must not be. */
class AlikeTablesIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void eachKeepsItsOwnNamesAndValuesWhenTheLogDoesNotDescribeThem(Database database) {
        assertEachIsReadAsItself(database);
    }

    @OnEachFlavour
    void eachKeepsItsOwnNamesAndValuesWhenTheLogDescribesThem(Database database) {
        String metadata = database.value("SELECT @@global.binlog_row_metadata");
        try {
            database.execute("SET GLOBAL binlog_row_metadata = FULL");
            assertEachIsReadAsItself(database);
        } finally {
            database.execute("SET GLOBAL binlog_row_metadata = " + metadata);
        }
    }

    private void assertEachIsReadAsItself(Database database) {
        database.execute(
                "CREATE TABLE one (id INT PRIMARY KEY, e ENUM('x', 'y'))",
                "CREATE TABLE twin LIKE one",
                "CREATE TABLE renamed (id INT PRIMARY KEY, f ENUM('x', 'y'))",
                "CREATE TABLE relabelled (id INT PRIMARY KEY, e ENUM('y', 'x'))");
        tailrace.configure(database).catchUp();

        database.execute(
                "CREATE TABLE positive (id INT UNSIGNED PRIMARY KEY, e ENUM('x', 'y'))",
                "INSERT INTO one VALUES (-1, 1); INSERT INTO twin VALUES (-1, 1); INSERT INTO renamed VALUES (-1, 1)",
                "INSERT INTO relabelled VALUES (-1, 1); INSERT INTO positive VALUES (4294967295, 1)",
                "SET binlog_row_image = MINIMAL; DELETE FROM twin; SET binlog_row_image = FULL; DELETE FROM one",
                "ALTER TABLE one CHANGE e g ENUM('x', 'y')",
                "INSERT INTO twin VALUES (2, 2); INSERT INTO one VALUES (2, 2)",
                "DROP TABLE one; INSERT INTO twin VALUES (3, 2)");

        assertThat(Rows.of(tailrace.catchUp()))
                .containsExactly(
                        "one {id:-1,e:x}",
                        "twin {id:-1,e:x}",
                        "renamed {id:-1,f:x}",
                        "relabelled {id:-1,e:y}",
                        "positive {id:4294967295,e:x}",
                        "twin {id:-1}",
                        "one {id:-1,e:x}",
                        "twin {id:2,e:y}",
                        "one {id:2,g:y}",
                        "twin {id:3,e:y}");
    }
}
