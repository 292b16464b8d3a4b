package dev.tailrace.source.mariadb;

import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.source.Trait;
import java.util.EnumSet;
import java.util.Set;

/** The traits of each version of MariaDB. */
final class MariaDbTraits {
    private MariaDbTraits() {}

    static Set<Trait> of(ServerVersion version) {
        Set<Trait> traits = EnumSet.of(
                Trait.MARIADB_COMMENTS,
                Trait.OTHER_SERVERS_SYNTAX,
                Trait.JSON_IS_LONGTEXT,
                Trait.ROW_TYPE_VARIABLES,
                Trait.CREATE_TIME_FOLLOWS_NAME,
                Trait.CHECKSUMS,
                Trait.HIGH_COLLATION_IDS,
                Trait.MICROSECONDS_IN_STATUS_128,
                Trait.LOGS_TEMPORARY_RENAMES,
                Trait.TIMESTAMP_DEFAULTS_AMONG_OPTIONS,
                Trait.HASHED_KEYS,
                Trait.SYSTEM_VERSIONING,
                Trait.HIDES_OLD_FRACTIONS,
                Trait.OWN_TYPES_AS_BINARY,
                Trait.UTF8_MAY_BE_UTF8MB4,
                Trait.CHARSET_FOR_GEOMETRY,
                Trait.SIGN_FOR_YEAR,
                Trait.POINT_IN_WHOLE_DOUBLES);
        if (version.atLeast(10, 6, 0)) {
            traits.add(Trait.MARKS_CLIENTS_DDL);
            traits.add(Trait.OMITS_IDLE_CREATE);
        }
        if (version.atLeast(10, 11, 0)) {
            traits.add(Trait.CONVERTS_TO_DATABASE_DEFAULT);
        }
        if (version.atLeast(11, 0, 0)) {
            traits.add(Trait.OMITS_GENERATED_COLUMNS);
        }
        if (version.atLeast(11, 4, 0)) {
            traits.add(Trait.OMITS_UNCHANGED_COLUMNS);
        }
        if (version.atLeast(11, 5, 0)) {
            traits.add(Trait.UNICODE_14_NAMES);
        }
        if (version.atLeast(11, 7, 0)) {
            traits.add(Trait.VECTORS);
        }
        if (version.atLeast(11, 8, 0)) {
            traits.add(Trait.MARKS_OWN_TEMPORARY_USE);
        }
        return traits;
    }
}
