package dev.tailrace.migration;

import dev.tailrace.domain.settings.Address;
import java.util.Map;
import java.util.Optional;

/** The server and the account, which both tools name in the same way. */
public final class SourceKeys {
    /** Ours for the words of MySQL's JDBC driver, and then of MariaDB's. */
    public static final Map<String, String> TLS_MODES = Map.of(
            "disabled", "disabled",
            "preferred", "preferred",
            "required", "required",
            "verify_ca", "verify-ca",
            "verify_identity", "verify-identity",
            "disable", "disabled",
            "trust", "required",
            "verify-ca", "verify-ca",
            "verify-full", "verify-identity");

    private SourceKeys() {}

    /** Reads the keys that are the prefix and then the host's key, {@code port}, {@code user} and {@code password}. */
    public static void translate(OldSettings old, String prefix, String hostKey, Translation to) {
        old.value(prefix + hostKey, "MYSQL_HOST").ifPresent(host -> {
            if (host instanceof String name && !name.matches("[\\w.-]+|\\[?[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,}]?")) {
                to.fault(prefix + hostKey, "It must be the name or address of one host, without a port.");
            }
            to.source("host", host instanceof String name ? name.replaceAll("[\\[\\]]", "") : host, "");
        });
        old.value(prefix + "port", "MYSQL_PORT")
                .flatMap(port ->
                        port instanceof Variable ? Optional.of(port) : old.number(prefix + "port", 1, Address.MAX_PORT))
                .ifPresent(port -> to.source("port", port, ""));
        old.value(prefix + "user", "MYSQL_USER").ifPresent(user -> to.source("user", user, ""));
        old.secret(prefix + "password", "MYSQL_PASSWORD").ifPresent(password -> to.source("password", password, ""));
    }
}
