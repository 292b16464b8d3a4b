package dev.tailrace.source.core.check;

import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Fix;
import dev.tailrace.source.core.flavour.Administration;
import dev.tailrace.source.core.flavour.HostedService;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How long the server keeps its binlog. Most providers delete it themselves, whatever the server's variables say. */
final class Retention {
    private static final String TOPIC = "retention";
    private static final String SECONDS = "binlog_expire_logs_seconds";
    private static final Duration SHORTEST_SAFE = Duration.ofDays(1);

    /** Also the most that RDS for MySQL allows. */
    private static final Duration ADVISED = Duration.ofDays(7);

    private final ServerCheck check;
    private final Administration administration;

    Retention(ServerCheck check) {
        this.check = check;
        this.administration = check.administration;
    }

    Finding finding() {
        HostedService service = administration.hostedService();
        if (service == null) {
            return byVariables();
        }
        return switch (service) {
            case RDS, AURORA -> onAmazon(service);
            case AZURE ->
                number(SECONDS) > 0
                        ? byVariables()
                        : tooShort(
                                SECONDS + " is 0, with which Azure may delete each binlog file as soon as its own"
                                        + " backups and replicas are done with it.",
                                longerExpiry());
            case CLOUD_SQL -> onCloudSql();
            case AIVEN, DIGITALOCEAN ->
                // A day is the most that every version of their API takes.
                hidden(service, List.of(service.setting("binlog_retention_period", "" + SHORTEST_SAFE.toSeconds())));
            case ALIBABA -> hidden(service, List.of(new Fix("console", "Lengthen the local log retention policy")));
            case VULTR -> hidden(service, List.of());
        };
    }

    private Finding byVariables() {
        long seconds = number(SECONDS);
        Duration kept = seconds > 0 ? Duration.ofSeconds(seconds) : Duration.ofDays(number("expire_logs_days"));
        return kept.isZero() || "OFF".equals(administration.variable("binlog_expire_logs_auto_purge"))
                ? Finding.ok(TOPIC, "The log does not expire.")
                : keptFor(kept, longerExpiry());
    }

    private Finding onCloudSql() {
        Finding expiry = byVariables();
        return expiry.verdict() != Finding.Verdict.OK
                ? expiry
                : Finding.note(
                        TOPIC,
                        expiry.message() + " But an instance that stores its logs for point-in-time recovery on its"
                                + " own disk keeps none for longer than those, which is 1 to 7 days.");
    }

    private Finding onAmazon(HostedService service) {
        Fix keep = Fix.sql("CALL mysql.rds_set_configuration('binlog retention hours', " + ADVISED.toHours() + ")");
        String byDefault =
                service + " deletes the binlog within " + (service == HostedService.RDS ? "minutes" : "about a day");
        List<List<@Nullable String>> rows;
        try {
            rows = check.server
                    .connection()
                    .query("SELECT value FROM mysql.rds_configuration WHERE name = 'binlog retention hours'");
        } catch (ServerErrorException denied) {
            return tooShort(
                    byDefault + " unless 'binlog retention hours' is set, and the account may not see whether it is.",
                    List.of(keep, check.account.grantSelect("mysql", "rds_configuration")));
        }
        String hours = rows.isEmpty() ? null : rows.get(0).get(0);
        return hours == null || !hours.matches("\\d{1,9}")
                ? tooShort(byDefault + ", because 'binlog retention hours' is not set.", List.of(keep))
                : keptFor(Duration.ofHours(Long.parseLong(hours)), List.of(keep));
    }

    private static Finding hidden(HostedService service, List<Fix> fixes) {
        return tooShort(
                service + " deletes the binlog by a setting of its own, which SQL does not show. By default that can be"
                        + " within " + (service == HostedService.ALIBABA ? "hours." : "minutes."),
                fixes);
    }

    private static Finding keptFor(Duration kept, List<Fix> fixes) {
        return kept.compareTo(SHORTEST_SAFE) < 0
                ? tooShort("The log is kept for " + kept.toSeconds() + " seconds.", fixes)
                : Finding.ok(TOPIC, "The log is kept for " + kept.toDays() + (kept.toDays() == 1 ? " day." : " days."));
    }

    private static Finding tooShort(String cause, List<Fix> fixes) {
        return Finding.warning(TOPIC, cause + " A sink that is stopped for longer cannot resume.", fixes);
    }

    private List<Fix> longerExpiry() {
        return administration.change(SECONDS, Long.toString(ADVISED.toSeconds()));
    }

    /** MariaDB gives days with a fraction, which its seconds repeat. */
    private long number(String variable) {
        String value = administration.variable(variable);
        return value == null ? 0 : (long) Double.parseDouble(value);
    }
}
