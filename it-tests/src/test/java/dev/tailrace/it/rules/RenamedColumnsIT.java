package dev.tailrace.it.rules;

import static dev.tailrace.it.rules.Ruled.assertNoMarkerIn;
import static dev.tailrace.it.rules.Ruled.configure;
import static dev.tailrace.it.rules.Ruled.rows;
import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** A rule follows its table and its columns through DDL, or the sink stops. */
class RenamedColumnsIT {
    private static final String USERS = "CREATE TABLE users (id INT PRIMARY KEY, email TEXT, tenant INT)";
    private static final String RULE = "{ table = \"#.users\", drop = [email], where = \"tenant = 7\" }";

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    @InLongRound(MYSQL_8_4)
    void throughRenamesOnlineSchemaChangesAndRestarts(Database database) {
        database.execute(USERS);
        configure(tailrace, database, RULE, "sinks.out.exclude = [\"#._*_new\"]")
                .catchUp();
        database.execute(
                "ALTER TABLE users CHANGE email mail TEXT, CHANGE tenant org INT",
                "RENAME TABLE users TO people",
                "INSERT INTO people VALUES (1, 'S3CRET', 7), (2, 'S3CRET', 8)");
        Run first = tailrace.catchUp();
        database.execute(
                // As gh-ost does it, with a shadow that the sink gets.
                "CREATE TABLE _people_gho LIKE people",
                "ALTER TABLE _people_gho CHANGE mail address TEXT",
                "INSERT INTO _people_gho SELECT * FROM people",
                "RENAME TABLE people TO _people_del, _people_gho TO people",
                "INSERT INTO people VALUES (3, 'S3CRET', 7)",
                // As pt-online-schema-change does it, with one that it does not.
                "CREATE TABLE _people_new (id INT PRIMARY KEY, address TEXT, org INT)",
                "ALTER TABLE _people_new CHANGE address contact TEXT, ADD note INT",
                "RENAME TABLE people TO _people_old, _people_new TO people",
                "INSERT INTO people VALUES (4, 'S3CRET', 7, 0)",
                "CREATE TABLE backup LIKE people",
                "INSERT INTO backup SELECT * FROM people",
                // As the reload of a dump does it.
                "DROP TABLE people",
                "CREATE TABLE people (id INT PRIMARY KEY, contact TEXT, org INT)",
                "INSERT INTO people VALUES (5, 'S3CRET', 7)",
                "ALTER TABLE people DROP contact",
                "INSERT INTO people VALUES (6, 7)");
        Run second = tailrace.catchUp();

        assertThat(rows(first)).containsExactly("INSERT people {id:1,org:7}");
        assertThat(rows(second))
                .containsExactly(
                        "INSERT _people_gho {id:1,org:7}",
                        "INSERT people {id:3,org:7}",
                        "INSERT people {id:4,org:7,note:0}",
                        "INSERT backup {id:4,org:7,note:0}",
                        "INSERT people {id:5,org:7}",
                        "INSERT people {id:6,org:7}");
        assertNoMarkerIn(second, tailrace);
    }

    @OnServers(MARIADB)
    void copiesStayProtectedWhenTheRuleIsRewrittenAndAScratchNameIsFreeAgain(Database database) {
        database.execute(USERS);
        configure(tailrace, database, RULE).catchUp();
        database.execute(
                "CREATE TABLE backup LIKE users",
                "CREATE TABLE tmp LIKE users; DROP TABLE tmp; CREATE TABLE tmp (id INT); INSERT INTO tmp VALUES (1)",
                "CREATE TABLE _users_ghc (hint TEXT); INSERT INTO _users_ghc VALUES ('S3CRET')",
                "ALTER TABLE users RENAME people, CHANGE email mail TEXT, ADD lower TEXT AS (LOWER(mail))",
                "INSERT INTO people (id, mail, tenant) VALUES (2, 'S3CRET', 7)");
        assertThat(rows(tailrace.catchUp())).containsExactly("INSERT tmp {id:1}", "INSERT people {id:2,tenant:7}");
        database.execute("INSERT INTO backup VALUES (3, 'S3CRET', 7)");

        Run run = configure(tailrace, database, "{ table = \"#.people\", drop = [mail, lower] }")
                .catchUp();

        assertThat(rows(run)).containsExactly("INSERT backup {id:3,tenant:7}");
    }

    @OnServers(MARIADB)
    void anEditedRuleMeansTodaysColumnsThoughOthersHadTheirNamesOrTheyAreYetToCome(Database database) {
        database.execute(USERS);
        configure(tailrace, database, RULE).catchUp();
        database.execute("ALTER TABLE users CHANGE tenant old INT, ADD tenant INT");
        tailrace.catchUp();
        database.execute(
                "INSERT INTO users VALUES (1, 'S3CRET', 0, 8), (2, 'S3CRET', 8, 0)",
                "ALTER TABLE users ADD next TEXT, ADD ssn TEXT",
                "INSERT INTO users VALUES (3, 'S3CRET', 0, 8, 'S3CRET', 'S3CRET')",
                "ALTER TABLE users DROP email, CHANGE next email TEXT");

        Run run = configure(tailrace, database, "{ table = \"#.users\", drop = [email, ssn], where = \"tenant = 8\" }")
                .catchUp();

        assertThat(rows(run))
                .containsExactly("INSERT users {id:1,old:0,tenant:8}", "INSERT users {id:3,old:0,tenant:8}");
    }

    @OnServers(MARIADB)
    void aTableThatIsRenamedUnloggedStopsChangesAndSnapshotsUntilItHasARule(Database database) {
        database.execute(USERS, "CREATE TABLE other (email TEXT)", "INSERT INTO users VALUES (1, 'S3CRET', 7)");
        configure(tailrace, database, RULE, "sinks.out { start = snapshot, include = [\"#.users\"] }")
                .catchUp();
        database.execute("INSERT INTO other VALUES ('known')");
        assertThat(rows(configure(tailrace, database, RULE).catchUp())).contains("INSERT other {email:known}");
        database.execute("SET sql_log_bin = 0; RENAME TABLE users TO people; SET sql_log_bin = 1");

        for (String write : List.of("DO 1", "INSERT INTO people VALUES (2, 'S3CRET', 7)")) {
            database.execute(write);
            Run stopped = tailrace.startCatchingUp();
            assertThat(stopped.awaitExit()).isEqualTo(1);
            assertThat(stopped.stderr()).contains("people was created or renamed outside the binlog");
            assertNoMarkerIn(stopped, tailrace);
        }

        assertThat(rows(configure(tailrace, database, RULE.replace("users", "people"))
                        .catchUp()))
                .contains("INSERT people {id:2,tenant:7}");
    }

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void aCopyOfProtectedColumnsByCreateSelectStopsTheSinkUntilItHasARule(Database database) {
        database.execute(USERS, "INSERT INTO users VALUES (1, 'S3CRET', 7)");
        configure(tailrace, database, RULE).catchUp();
        database.execute("CREATE TABLE ids SELECT id FROM users", "CREATE TABLE users_old SELECT * FROM users");

        Run stopped = tailrace.startCatchingUp();

        assertThat(stopped.awaitExit()).isEqualTo(1);
        assertThat(stopped.stderr()).contains("users_old was filled from a SELECT");
        assertNoMarkerIn(stopped, tailrace);
        assertThat(rows(configure(tailrace, database, RULE + "," + RULE.replace("users", "users_old"))
                        .catchUp()))
                .contains("INSERT users_old {id:1,tenant:7}");
    }

    @OnServers(MARIADB)
    void aNewRuleUsesTodaysNamesThoughTheSinkIsBehind(Database database) {
        database.execute(USERS);
        tailrace.configure(database).catchUp();
        database.execute(
                "INSERT INTO users VALUES (1, 'S3CRET', 7)",
                "ALTER TABLE users CHANGE email mail TEXT",
                "INSERT INTO users VALUES (2, 'S3CRET', 7)",
                "RENAME TABLE users TO people",
                "INSERT INTO people VALUES (3, 'S3CRET', 7)");

        Run run = configure(tailrace, database, "{ table = \"#.peo*\", drop = [mail] }")
                .catchUp();

        assertThat(rows(run))
                .containsExactly(
                        "INSERT users {id:1,tenant:7}",
                        "INSERT users {id:2,tenant:7}",
                        "INSERT people {id:3,tenant:7}");
    }

    @OnServers(MARIADB)
    void aColumnThatVanishesUnloggedStopsTheSinkUntilTheRuleNamesItsSuccessor(Database database) {
        database.execute(USERS, "CREATE TABLE other (email TEXT)");
        configure(tailrace, database, "{ table = \"#.*\", drop = [email] }").catchUp();
        database.execute("INSERT INTO users VALUES (1, 'S3CRET', 7)");
        tailrace.catchUp();
        database.execute(
                "SET sql_log_bin = 0",
                "ALTER TABLE users CHANGE email mail TEXT",
                "SET sql_log_bin = 1",
                "INSERT INTO users VALUES (2, 'S3CRET', 7)");

        Run stopped = tailrace.startCatchingUp();

        assertThat(stopped.awaitExit()).isEqualTo(1);
        assertThat(stopped.stderr()).contains("users has no column email", "The nearest is mail.");
        assertNoMarkerIn(stopped, tailrace);
        assertThat(rows(configure(tailrace, database, "{ table = \"#.*\", drop = [\"?email\", mail] }")
                        .catchUp()))
                .containsExactly("INSERT users {id:2,tenant:7}");
    }
}
