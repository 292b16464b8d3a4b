package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.check.Fix;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A provider that runs the server. Its customers have no option file, and may not use SET GLOBAL or SET PERSIST. */
public enum HostedService {
    RDS("Amazon RDS", "parameter group", "a DB parameter group of your own"),
    AURORA("Amazon Aurora", "cluster parameter", "a DB cluster parameter group of your own"),
    AZURE("Azure Database for MySQL", "server parameter", "its server parameters"),
    CLOUD_SQL("Google Cloud SQL", "database flag", "its database flags"),
    ALIBABA("Alibaba Cloud", "console", "the console"),
    AIVEN("Aiven", "advanced setting", "the service's advanced configuration"),
    DIGITALOCEAN("DigitalOcean", "advanced setting", "the cluster's advanced configuration"),
    VULTR("Vultr", "advanced setting", "the database's advanced configuration");

    /** Those that {@link #of} looks at, in quotes. */
    static final String VARIABLES = "'basedir', 'version', 'aurora_version', 'aad_auth_only', 'rds_release_date'";

    /** The last three run a stock server, so that only its name tells. */
    private static final Map<String, HostedService> DOMAINS = Map.of(
            ".mysql.database.azure.com:", AZURE,
            ".aivencloud.com:", AIVEN,
            ".db.ondigitalocean.com:", DIGITALOCEAN,
            ".vultrdb.com:", VULTR);

    private final String title;
    private final String place;
    private final String settings;

    HostedService(String title, String place, String settings) {
        this.title = title;
        this.place = place;
        this.settings = settings;
    }

    /** The variables come first, since they hold behind a proxy, a tunnel or another name. */
    static @Nullable HostedService of(Map<String, String> variables, String address) {
        String version = String.valueOf(variables.get("version"));
        if (variables.containsKey("aurora_version")) {
            return AURORA;
        }
        if (String.valueOf(variables.get("basedir")).startsWith("/rdsdbbin/")) {
            return RDS;
        }
        if (variables.containsKey("aad_auth_only") || version.contains("-azure")) {
            return AZURE;
        }
        if (version.contains("-google")) {
            return CLOUD_SQL;
        }
        if (variables.containsKey("rds_release_date")) {
            return ALIBABA;
        }
        return DOMAINS.entrySet().stream()
                .filter(domain -> address.toLowerCase(Locale.ROOT).contains(domain.getKey()))
                .map(Map.Entry::getValue)
                .findAny()
                .orElse(null);
    }

    public String describe() {
        return "The server runs on " + title + ". Change its settings in " + settings + ".";
    }

    /** As the provider spells it. */
    public Fix setting(String variable, String value) {
        boolean amazon = this == RDS || this == AURORA;
        if (amazon && variable.equals("gtid_mode")) {
            return new Fix(place, "gtid-mode=" + value);
        }
        // Amazon takes a switch as 0 or 1. This one has a third value, and so takes words.
        if (amazon && value.equals("ON") && !variable.equals("enforce_gtid_consistency")) {
            return new Fix(place, variable + "=1");
        }
        return new Fix(place, variable + "=" + (this == CLOUD_SQL ? value.toLowerCase(Locale.ROOT) : value));
    }

    /** A sentence for a server without a binlog. No provider lets its customers set {@code log_bin}. */
    public String toEnableBinlog() {
        return switch (this) {
            case RDS -> "Turn on automated backups, with a backup retention period of at least one day.";
            case AURORA -> "Set binlog_format to ROW in " + settings + ", and reboot the writer.";
            case CLOUD_SQL -> "Turn on point-in-time recovery or, on a read replica, binary logging.";
            default -> "Connect to the primary, or ask " + title + " to turn it on.";
        };
    }

    /** A sentence for an option that must go, and that not every provider shows to its customers. */
    public String toRemove(String option) {
        return "Clear " + option + " in " + settings + " or, if it is not there, ask " + title + " to.";
    }

    /** Empty where only the provider's console can do it. */
    List<Fix> toStartReplication() {
        return switch (this) {
            case RDS, AURORA -> List.of(Fix.sql("CALL mysql.rds_start_replication"));
            case AZURE -> List.of(Fix.sql("CALL mysql.az_replication_start"));
            default -> List.of();
        };
    }

    @Override
    public String toString() {
        return title;
    }
}
