package dev.tailrace.engine.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.WantedTables;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TablePatternsTest {
    @ParameterizedTest
    @ValueSource(strings = {"shop", "a.b", "a*", "?a", " a (b), c", "a\\d", "a$", "/a", "100%", "é中"})
    void aDatabasesPatternAdmitsThatDatabaseAlone(String name) {
        TablePatterns patterns = new TablePatterns(List.of(TablePatterns.ofDatabase(name)), List.of());

        assertThat(patterns.admits(new TableName(name, "orders"))).isTrue();
        assertThat(patterns.admitsAnyIn(name + "x")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            shop.*,        shop,   orders,    true
            shop.*,        shop2,  orders,    false
            Shop.ORDERS,   shop,   orders,    true
            shop.a_b,      shop,   axb,       false
            shop_*.t*_v*1, shop_7, tab_v_v21, true
            shop.ab*ba,    shop,   aba,       false
            shop.*a*a,     shop,   a,         false
            a\\.b.c,       a.b,    c,         true
            a.b\\*,        a,      bc,        false
            a$b.$c$d,      a$b,    $c$d,      true
            a.b\\ \\(c\\), a,      b (c),     true
            a.b\\$,        a,      b$,        true
            a.**\\.old,    a,      b.old,     true
            ?shop.future,  shop,   future,    true
            \\?a.b,        ?a,     b,         true
            *.*,           mysql,  user,      false
            my*.user,      mysql,  user,      false
            mysql.*,       mysql,  user,      true
            """)
    void aPatternAdmitsExactlyItsTables(String pattern, String database, String table, boolean admitted) {
        assertThat(new TablePatterns(List.of(pattern), List.of()).admits(new TableName(database, table)))
                .isEqualTo(admitted);
    }

    @Test
    void anExclusionWinsAndClosesADatabaseOnlyIfItCoversEveryTable() {
        TableFilter filter = new TablePatterns(List.of(), List.of("shop.audit*", "scratch.*"));

        assertThat(filter.admits(new TableName("shop", "audit_log"))).isFalse();
        assertThat(filter.admits(new TableName("shop", "orders"))).isTrue();
        assertThat(Stream.of("shop", "scratch", "sys").filter(filter::admitsAnyIn))
                .containsExactly("shop");
    }

    @Test
    void namesAndWildcardsOfOneDatabaseAllCountInAnyCase() {
        TableFilter filter = new TablePatterns(
                List.of("shop.orders", "SHOP.items", "Shop.log*", "*.users", "mysql.db"),
                List.of("SHOP.Log_Old", "mysql.user"));

        assertThat(Stream.of("orders", "Items", "log_new", "log_old", "users", "other")
                        .filter(table -> filter.admits(new TableName("shop", table))))
                .containsExactly("orders", "Items", "log_new", "users");
        assertThat(Stream.of("mysql", "sys").filter(filter::admitsAnyIn)).containsExactly("mysql");
    }

    @Test
    void allExceptAdmitsTheServersOwnSchemasToo() {
        TableFilter filter = TablePatterns.allExcept(List.of("sys.*"));

        assertThat(Stream.of("shop", "mysql", "sys").filter(filter::admitsAnyIn))
                .containsExactly("shop", "mysql");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "shop",
                "shop.",
                ".t",
                "a.b,c.d",
                "`shop`.`t`",
                "shop\\.*",
                "shop.%",
                "?",
                "shop.((a",
                "shop.a)|",
                "|",
                "shop\\..*"
            })
    void aPatternThatWouldSilentlyMatchNothingIsRefused(String pattern) {
        assertThatThrownBy(() -> TablePatterns.check(List.of(pattern)))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(pattern);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '~', textBlock = """
            shop.(users|audit_log) -> "shop.users", "shop.audit_log"
            (shop|crm)\\.users? -> "shop.users*", "crm.users*"
            shop.users|crm.staff -> "shop.users", "crm.staff"
            shop.log(_old)? -> "shop.log_old", "shop.log"
            ^shop\\.users$ -> "shop.users"
            shop.users$ -> "shop.users"
            shop.log_[0-9]+ -> "shop.log_*"
            shop.log_\\d{4} -> "shop.log_*"
            shop.log_\\d -> "shop.log_*"
            shop.+ -> "shop.*"
            shop\\..* -> "shop.*"
            shop.tmp_.* -> "shop.tmp_*"
            shop_.*\\.users -> "shop_*.users"
            .*\\.users -> "*.users"
            shop./tmp/ -> "shop.tmp"
            /shop_\\d+/.* -> "shop_*.*"
            shop.tmp% -> "shop.tmp*"
            shop.users,audit -> "shop.users", "shop.audit"
            shop.users crm.staff -> "shop.users", "crm.staff"
            'shop.users' -> "shop.users"
            ["shop.users", "crm.*"] -> "shop.users", "crm.*"
            `shop`.`users` -> "shop.users"
            """)
    void anotherToolsSyntaxIsRefusedWithOurSpelling(String pattern, String ours) {
        assertThatThrownBy(() -> new TablePatterns(List.of(), List.of(pattern)))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(pattern, "[" + ours + "]");
    }

    @Test
    void aStoredRequestKeepsTheMeaningThatItHadWhenSuchSignsWereLiteral() {
        assertThat(TablePatterns.ofRequest(List.of("shop.order lines (old)"))
                        .admits(new TableName("shop", "order lines (old)")))
                .isTrue();
    }

    @Test
    void whatIsWhollyExcludedIsNotWanted() {
        List<String> include = List.of("shop.*", "crm.*", "hr.pay", "hr.staff", "*.tmp_a*", "*.log*");

        assertThat(new TablePatterns(include, List.of("crm.*", "*.pay", "shop.audit", "*.tmp*", "*.log")).wanted())
                .extracting(WantedTables::text)
                .containsExactly("shop.*", "hr.staff", "*.log*");
    }

    @ParameterizedTest
    @CsvSource({"shop.*, *.*", "*.*, *.*", "shop.a crm.*, SHOP.A c*.*", "shop_*.log_*, shop*.l*"})
    void aFilterThatLeavesNothingIsRefused(String include, String exclude) {
        assertThatThrownBy(() -> new TablePatterns(List.of(include.split(" ")), List.of(exclude.split(" "))))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining("remove the 'exclude'");
    }
}
