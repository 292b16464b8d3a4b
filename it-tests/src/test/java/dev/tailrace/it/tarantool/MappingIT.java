package dev.tailrace.it.tarantool;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MARIADB_11_8;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.check.Checked;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Tarantool;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

/** What each change does to a space. */
class MappingIT {
    @AutoClose
    static final Tarantool TARANTOOL = new Tarantool();

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void mergedTablesGiveTheirJoinThroughDeletesKeyChangesAndTruncates(Database database) {
        String space = database.name();
        TARANTOOL.createSpace(space);
        TARANTOOL.eval("box.space." + space + ":create_index('visits', {parts = {4, 'integer'}, unique = false})");
        database.execute(
                "CREATE TABLE users (mail TEXT, id INT PRIMARY KEY, secret TEXT, name TEXT)",
                "CREATE TABLE stats (user_id INT PRIMARY KEY, visits INT)",
                "CREATE TABLE tags (user_id INT PRIMARY KEY, tag TEXT)",
                "CREATE TABLE unmapped (id INT)");
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            Tailrace tailrace = mirror.configure("""
                    mappings = [
                      { database = DB, table = users, space = DB, columns = [id, NAME, mail], key-fields = [0] }
                      { database = DB, table = stats, columns = [user_id, visits] }
                      { database = DB, table = tags, space = %s, columns = [user_id, tag] }
                    ]
                    spaces.DB.replace-null { 2 = { string = "none" }, 3 = { integer = -1 } }
                    """.formatted(TARANTOOL.eval("return box.space." + space + ".id")));
            tailrace.catchUp();

            database.execute("""
                    INSERT INTO stats VALUES (1, 10), (2, 20), (3, 30), (4, 40), (5, 50), (9, 90);
                    INSERT INTO users (id, name, mail) VALUES
                      (1, 'a', 'a@'), (2, 'b', NULL), (3, 'c', 'c@'), (4, 'd', 'd@'), (5, 'e', 'e@');
                    INSERT INTO tags VALUES (1, 'x'), (3, 'z');
                    INSERT INTO unmapped VALUES (1);
                    UPDATE users SET name = 'A' WHERE id = 1;
                    DELETE FROM stats WHERE user_id = 2;
                    DELETE FROM users WHERE id IN (3, 5);
                    UPDATE users SET id = 6 WHERE id = 4""");
            tailrace.catchUp();
            assertThat(TARANTOOL.tuples(space))
                    .containsExactly(
                            "[1,\"A\",\"a@\",10,\"x\"]",
                            "[2,\"b\",\"none\",-1,null]",
                            "[6,\"d\",\"d@\",-1,null]",
                            "[9,null,\"none\",90,null]");

            database.execute("""
                    UPDATE stats SET visits = 31 WHERE user_id = 3;
                    INSERT INTO users (id, name) VALUES (3, 'back');
                    UPDATE stats SET user_id = 6 WHERE user_id = 4""");
            tailrace.catchUp();
            assertThat(TARANTOOL.tuples(space))
                    .hasSize(5)
                    .contains("[3,\"back\",\"none\",31,\"z\"]", "[6,\"d\",\"d@\",40,null]");

            database.execute("TRUNCATE stats; TRUNCATE users; INSERT INTO users (id) VALUES (1), (5)");
            tailrace.catchUp();
            assertThat(TARANTOOL.tuples(space))
                    .containsExactly("[1,null,\"none\",-1,\"x\"]", "[5,null,\"none\",-1,null]");

            database.execute("DROP TABLE tags");
            tailrace.catchUp();
            assertThat(TARANTOOL.tuples(space))
                    .containsExactly("[1,null,\"none\",-1,null]", "[5,null,\"none\",-1,null]");
            assertThat(TARANTOOL.tuples("tailrace"))
                    .noneMatch(tuple -> tuple.startsWith("[\"" + space + "\",\"parked"));
        }
    }

    @OnServers(MARIADB)
    void valuesKeepTheirTypesAlsoWhenTheirTupleIsRewritten(Database database) {
        TARANTOOL.eval("""
                local types = {'unsigned', 'varbinary', 'string', 'decimal', 'double'}
                local format = {}
                for i, type in ipairs(types) do format[i] = {name = 'f' .. i, type = type} end
                box.schema.space.create('typed', {format = format}):create_index('primary')""");
        // The column, its value, and the MessagePack that must be stored.
        String[][] cases = {
            {"BIGINT UNSIGNED PRIMARY KEY", "18446744073709551615", "cfffffffffffffffff"},
            {"BLOB", "x'00ff'", "c40200ff"},
            {"BLOB", "x'00ff'", "a200ff"},
            {"DECIMAL(5,2)", "-12.30", "d6010201230d"},
            {"FLOAT", "2", "cb4000000000000000"},
            {"FLOAT", "2", "ca40000000"},
            {"DOUBLE", "2", "cb4000000000000000"},
            {"BIGINT", "-9223372036854775808", "d38000000000000000"},
            {"BIT(8)", "255", "ccff"},
            {"YEAR", "2027", "cd07eb"},
            {"INT", "NULL", "c0"},
            {"DECIMAL(40,10)", "0.0000001", text("0.0000001000")},
            {"VARCHAR(9) CHARACTER SET latin1", "'Zoë'", text("Zoë")},
            {"ENUM('a','b')", "'b'", text("b")},
            {"SET('x','y','z')", "'z,x'", text("x,z")},
            {"DATE", "'2019-04-00'", text("2019-04-00")},
            {"TIME(2)", "'-100:00:00.07'", text("-100:00:00.07")},
            {"DATETIME(3)", "'2027-01-01 04:05:06.12'", text("2027-01-01 04:05:06.120")},
            {"TIMESTAMP(1) NULL", "'2027-01-01 23:00:00.5'", text("2027-01-02 02:00:00.5")},
            {"POINT", "POINT(2, 0)", "c419" + "00000000" + "0101000000" + "0000000000000040" + "0000000000000000"},
        };
        List<String> names =
                IntStream.range(0, cases.length).mapToObj(i -> "c" + i).toList();
        String columns = IntStream.range(0, cases.length)
                .mapToObj(i -> "c" + i + " " + cases[i][0])
                .collect(Collectors.joining(","));
        database.execute("CREATE TABLE t (" + columns + ")", "CREATE TABLE extra (id BIGINT UNSIGNED, n INT)");
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            mirror.configure(
                            "time-zone = \"+03:00\"",
                            "mappings = [",
                            "{ database = DB, table = t, space = typed, columns = " + names + " }",
                            "{ database = DB, table = extra, columns = [id, n] }]")
                    .catchUp();
            database.execute(
                    "SET time_zone = '+00:00'",
                    Stream.of(cases)
                            .map(each -> each[1])
                            .collect(Collectors.joining(",", "INSERT INTO t VALUES (", ")")),
                    "INSERT INTO extra SELECT c0, 7 FROM t");
            mirror.tailrace.catchUp();
        }

        assertThat(TARANTOOL
                        .eval("return string.hex(require('msgpack').encode(box.space.typed:select()[1]))")
                        .asText())
                .isEqualTo(Stream.of(cases).map(each -> each[2]).collect(Collectors.joining("", "dc0015", "07")));
        assertThat(TARANTOOL
                        .eval("return tostring(box.space.typed:select()[1][4])")
                        .asText())
                .isEqualTo("-12.30");
    }

    @OnServers(MARIADB)
    void keysGoToTheirFieldsAndOddNamesStayTextAndOtherFieldsAndTriggersAreKept(Database database) {
        TARANTOOL.eval("""
                local space = box.schema.space.create([=[it's "odd"]] --]=])
                space:create_index('primary', {type = 'hash', parts = {{3, 'string'}, {2, 'unsigned'}}})
                space:insert({'ours', 1, 'k', 'old', 'ours', 'old', 'ours too'})
                writes = 0
                space:on_replace(function() writes = writes + 1 end)
                box.schema.space.create('hashed'):create_index('primary', {type = 'hash'})""");
        database.execute(
                "CREATE TABLE `a'b.*` (n INT, k CHAR(1), v TEXT, w TEXT, PRIMARY KEY (n, k))",
                "CREATE TABLE many (id INT PRIMARY KEY)");
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            mirror.configure("""
                    mappings = [
                      { database = DB, table = "a'b.*", space = "it's \\"odd\\"]] --"
                        columns = [n, k, v, "", w], key-fields = [1, 2] }
                      { database = DB, table = many, space = hashed, columns = [id] }
                    ]""").catchUp();
            database.execute("""
                    INSERT INTO `a'b.*` VALUES (1, 'k', 'v', 'w');
                    UPDATE `a'b.*` SET n = 2;
                    INSERT INTO `a'b.*` SELECT seq, 'x', '', '' FROM seq_1_to_500;
                    DELETE FROM `a'b.*` WHERE k = 'x' AND n > 1;
                    INSERT INTO many SELECT seq * 7919 FROM seq_1_to_3000;
                    TRUNCATE many;
                    INSERT INTO many VALUES (1)""");
            mirror.tailrace.catchUp();
            assertThat(TARANTOOL.tuples("it\\'s \"odd\"]] --"))
                    .containsExactlyInAnyOrder(
                            "[\"ours\",2,\"k\",\"v\",\"ours\",\"w\",\"ours too\"]", "[null,1,\"x\",\"\",null,\"\"]");
            assertThat(TARANTOOL.eval("return writes").asInt()).isEqualTo(1 + 2 + 500 + 499);
            assertThat(TARANTOOL.tuples("hashed")).containsExactly("[1]");

            database.execute("DROP DATABASE " + database.name());
            mirror.tailrace.catchUp();
            assertThat(TARANTOOL.tuples("hashed")).isEmpty();
        }
    }

    @OnServers(MARIADB)
    void functionsRunInPlaceOfWritesAndOneThatFailsUndoesItsBatch(Database database) {
        TARANTOOL.createSpace("called");
        TARANTOOL.createSpace("calls");
        TARANTOOL.eval("""
                app = {}
                for _, name in ipairs({'insert', 'update', 'delete', 'truncate'}) do
                    app[name] = function(row)
                        assert(row == nil or row[0] ~= 13, 'unlucky')
                        local words = {name}
                        for field = 0, 2 do
                            if row and type(row[field]) ~= 'nil' then
                                table.insert(words, field .. '=' .. (row[field] == nil and 'null' or row[field]))
                            end
                        end
                        box.space.calls:insert({box.space.calls:len(), table.concat(words, ' ')})
                    end
                end""");
        database.execute("CREATE TABLE a (id INT PRIMARY KEY, v TEXT)", "CREATE TABLE b LIKE a");
        String calls = "insert-call = app.insert, update-call = app.update, delete-call = app.delete";
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            mirror.configure("""
                    mappings = [
                      { database = DB, table = a, space = called, columns = [id, v], %1$s, truncate-call = app.truncate }
                      { database = DB, table = b, columns = [id, v], %1$s }
                    ]
                    spaces.called.replace-null.1 = { string = "-" }""".formatted(calls)).catchUp();
            database.execute("""
                    INSERT INTO a VALUES (1, NULL); UPDATE a SET v = 'x'; UPDATE a SET id = 2; DELETE FROM a; TRUNCATE a;
                    INSERT INTO b VALUES (1, 'y'); DELETE FROM b""");
            mirror.tailrace.catchUp();
            database.execute("INSERT INTO a VALUES (12, ''), (13, '')");

            assertThat(mirror.failure())
                    .contains(database.name() + ".a into the space called", "the function app.insert");
        }
        assertThat(TARANTOOL.eval("return box.space.calls:select()"))
                .map(call -> call.get(1).asText())
                .containsExactly(
                        "insert 0=1 1=-",
                        "update 0=1 1=x",
                        "delete 0=1 1=x",
                        "insert 0=2 1=x",
                        "delete 0=2 1=x",
                        "truncate",
                        "insert 0=1 2=y",
                        "update 0=1 2=null");
        assertThat(TARANTOOL.tuples("called")).isEmpty();
    }

    @OnServers(MARIADB)
    void aPartialImageChangesOnlyItsColumnsAndAnUnknownValueStopsTheSink(Database database) {
        TARANTOOL.createSpace("partial");
        database.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT DEFAULT 5)", "INSERT INTO t VALUES (9, 9, 9)");
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            mirror.configure("mappings = [{ database = DB, table = t, space = partial, columns = [id, a, b] }]")
                    .catchUp();
            database.execute("""
                    SET binlog_row_image = MINIMAL;
                    INSERT INTO t VALUES (1, 1, 1), (2, 2, 2), (3, 3, 3);
                    UPDATE t SET a = 0 WHERE id IN (1, 9);
                    UPDATE t SET id = 4, b = 0 WHERE id = 2;
                    DELETE FROM t WHERE id = 3""");
            mirror.tailrace.catchUp();
            database.execute("INSERT INTO t (id, a) VALUES (5, 5)");

            assertThat(mirror.failure()).contains("lacks the column b", "binlog_row_image = FULL");
        }
        assertThat(TARANTOOL.tuples("partial")).containsExactly("[1,0,1]", "[4,2,0]");
    }

    @OnServers(MARIADB_11_8)
    void aGeneratedColumnThatAnUpdateLacksStopsTheSinkInsteadOfGoingStale(Database database) {
        TARANTOOL.createSpace("generated");
        database.execute("CREATE TABLE t (id INT PRIMARY KEY, a INT, twice INT AS (a * 2) STORED)");
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            String mapping = "mappings = [{ database = DB, table = t, space = generated, columns = [id, a%s] }]";
            mirror.configure(mapping.formatted(", twice")).catchUp();
            database.execute("INSERT INTO t (id, a) VALUES (1, 1)");
            mirror.tailrace.catchUp();
            database.execute("UPDATE t SET a = 2");

            assertThat(mirror.failure()).contains("lacks the column twice", "take it out of the mapping");
            assertThat(TARANTOOL.tuples("generated")).containsExactly("[1,1,2]");
        }
    }

    @OnServers(MARIADB)
    void eachMistakeStopsTheSinkWithItsCauseAndLosesNothing(Database database) {
        TARANTOOL.createSpace("strict");
        database.execute("CREATE TABLE t (id INT PRIMARY KEY, v TEXT, big LONGTEXT)");
        String mapping = "mappings = [{ database = DB, table = t, space = strict, columns = [id, v] }]";
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            mirror.configure(mapping).catchUp();
            database.execute("INSERT INTO t VALUES (1, 'one', REPEAT('x', 1100000))");
            Map.of(
                            mapping + ", password = wrong",
                            "Check the sink's user and password",
                            mapping + ", user = guest",
                            "The user needs to execute on the universe",
                            mapping.replace("strict", "absent"),
                            "There is no space absent",
                            mapping.replace("v]", "v], key-fields = [1]"),
                            "is on the fields [0]",
                            mapping.replace("v]", "w]"),
                            ".t has no column w",
                            mapping.replace("v]", "big]"),
                            "Raise memtx_max_tuple_size",
                            mapping + ", position-space = strict",
                            "is not a position space")
                    .forEach((keys, cause) -> {
                        mirror.configure(keys);
                        assertThat(mirror.failure()).contains(cause);
                    });

            mirror.configure(mapping).catchUp();
        }
        assertThat(TARANTOOL.tuples("strict")).containsExactly("[1,\"one\"]");
    }

    @OnServers(MARIADB)
    void aCheckNamesMappingsThatDoNotFitAndGivesGrantsThatWork(Database database) {
        TARANTOOL.createSpace("checked");
        TARANTOOL.eval(
                "box.schema.user.create('bare', {password = 'b'}) box.schema.user.grant('bare', 'execute', 'universe')");
        database.execute("CREATE TABLE t (id INT PRIMARY KEY, v TEXT)");
        String mapping =
                "position-space = checking, mappings = [{ database = DB, table = t, space = checked, columns = [id, v] }]";
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            Checked.of(mirror.configure(mapping.replace("v]", "w] }, { database = DB, table = typo, columns = [id]")))
                    .assertFails("tables")
                    .assertWarnsOf("tables");

            mirror.configure(mapping, "user = bare, password = b");
            for (String lacking : List.of("the space checked", "to create that one")) {
                String report =
                        Checked.of(mirror.tailrace).assertFails("destination").report();
                assertThat(report).contains(lacking);
                TARANTOOL.eval(report.replaceFirst("(?s).*(box.schema.user.grant\\(.*?\\)).*", "$1"));
            }

            Checked.of(mirror.tailrace).assertClean();
            assertThat(TARANTOOL.eval("return box.space.checking == nil").asBoolean())
                    .isTrue();
            mirror.tailrace.catchUp();
            assertThat(Checked.of(mirror.tailrace).assertClean().report()).contains("The log goes on from");
        }
    }

    private static String text(String value) {
        byte[] utf8 = value.getBytes(UTF_8);
        return Integer.toHexString(0xa0 + utf8.length) + HexFormat.of().formatHex(utf8);
    }
}
