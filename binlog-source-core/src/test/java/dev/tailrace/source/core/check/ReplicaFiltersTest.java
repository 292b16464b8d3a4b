package dev.tailrace.source.core.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.WantedTables;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplicaFiltersTest {
    /** Takes {@code shop.*} and {@code t*_db.users}, without {@code shop.tmp_*}. */
    private static final TableFilter SINK = new TableFilter() {
        @Override
        public boolean admits(TableName table) {
            return (table.database() + "." + table.table()).matches("shop\\.(?!tmp_).*|t.*_db\\.users");
        }

        @Override
        public boolean admitsAnyIn(String database) {
            return database.matches("shop|t.*_db");
        }

        @Override
        public List<WantedTables> wanted() {
            return List.of(
                    new WantedTables("shop.*", "shop", null, this, List.of()),
                    new WantedTables("t*_db.users", null, "users", this, List.of()));
        }
    };

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Replicate_Wild_Ignore_Table | mysql.%           | false
        Replicate_Wild_Ignore_Table | shop.tmp\\_%      | false
        Replicate_Wild_Ignore_Table | mysql.%,sh_p.log% | true
        Replicate_Wild_Ignore_Table | %.audit           | true
        Replicate_Wild_Ignore_Table | %7%.users         | true
        replicate_ignore_table      | shop.tmp_1        | false
        replicate_ignore_table      | t1_db.users       | true
        REPLICATE_IGNORE_DB         | crm               | false
        REPLICATE_IGNORE_DB         | crm,shop          | true
        Replicate_Do_DB             | shop              | true
        Replicate_Wild_Do_Table     | shop.%,t%.%       | false
        Replicate_Wild_Do_Table     | shop.a%,t%.%      | true
        Replicate_Rewrite_DB        | (a,b)             | false
        Replicate_Rewrite_DB        | shop->copy        | true
        Replicate_Ignore_Domain_Ids | 3                 | true
        Binlog_Ignore_DB            | shop              | true
        """)
    void onlyAFilterThatCanHitTheSinksTablesMatters(String option, String value, boolean hits) {
        assertThat(new ReplicaFilters(List.of(Map.of(option, value))).canHit(SINK))
                .isEqualTo(hits);
    }
}
