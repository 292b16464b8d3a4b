package dev.tailrace.source.mysql;

import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.source.Trait;
import java.util.EnumSet;
import java.util.Set;

/** The traits of each version of MySQL. */
final class MySqlTraits {
    private MySqlTraits() {}

    static Set<Trait> of(ServerVersion version) {
        Set<Trait> traits = EnumSet.of(Trait.CONVERT_SIZES_TEXT_BY_OLD_COLUMN, Trait.FUNCTIONAL_KEYS);
        if (!version.atLeast(8, 0, 0)) {
            traits.add(Trait.CREATE_TIME_FOLLOWS_NAME);
        }
        if (version.atLeast(5, 6, 1)) {
            traits.add(Trait.CHECKSUMS);
        }
        if (version.atLeast(8, 0, 0) && !version.atLeast(8, 0, 22)) {
            traits.add(Trait.LOCKING_READ_NEEDS_WRITE_PRIVILEGE);
        }
        if (version.atLeast(8, 0, 0)) {
            traits.add(Trait.MARKS_CLIENTS_DDL);
        }
        if (version.atLeast(8, 0, 1)) {
            traits.add(Trait.FOR_SHARE_NOWAIT);
        }
        if (version.atLeast(8, 0, 4)) {
            traits.add(Trait.POINT_IN_WHOLE_DOUBLES);
        }
        if (version.atLeast(8, 0, 29)) {
            traits.add(Trait.SIGN_FOR_YEAR);
        }
        if (version.atLeast(8, 0, 30)) {
            traits.add(Trait.GENERATED_PRIMARY_KEYS);
        }
        if (version.atLeast(9, 6, 0)) {
            traits.add(Trait.FLAGS_LOGGED_CASCADES);
        }
        return traits;
    }
}
