package dev.tailrace.domain.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            shpo.secret_*,   shop, secret_keys, true
            *.pasword,       shop, Password,    true
            shop.secert_*,   shop, secret_keys, true
            *.*_archvie_log, shop, a_archive_logs, true
            *.pasword,       shop, passports,   false
            *.tmp_*,         shop, emp_pay,     false
            *._*_new,        shop, orders_new,  false
            crm.secret_*,    shop, secret_keys, false
            """)
    void onlyWhatASlipExplainsIsNear(String pattern, String database, String table, boolean near) {
        assertThat(new Spelling(pattern).isNear(new TableName(database, table))).isEqualTo(near);
    }

    @Test
    void theNearestCountsTheDatabaseToo() {
        TableName users = new TableName("shop", "users");

        assertThat(new Spelling("shop.user")
                        .nearest(List.of(new TableName("mysql", "user"), users, new TableName("shop", "orders"))))
                .contains(users);
    }
}
