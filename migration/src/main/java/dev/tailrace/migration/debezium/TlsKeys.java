package dev.tailrace.migration.debezium;

import dev.tailrace.migration.OldSettings;
import dev.tailrace.migration.SourceKeys;
import dev.tailrace.migration.Translation;
import dev.tailrace.migration.Variable;
import java.util.Optional;

/** How the connection to the server is secured. Debezium takes Java's key stores, and we take PEM files. */
final class TlsKeys {
    private static final String MODE = "database.ssl.mode";

    private TlsKeys() {}

    /** @param withDefaults whether a missing mode is Debezium's default, rather than ours */
    static void translate(OldSettings old, Translation to, boolean withDefaults) {
        Optional<String> given = old.choice(MODE, SourceKeys.TLS_MODES);
        // Where Debezium's default is no TLS at all, this is no weaker, and spares fetching the server's RSA key.
        String mode = given.orElse("preferred");
        boolean encrypts = !mode.equals("disabled");
        boolean trustStore = old.text("database.ssl.truststore").isPresent() && encrypts;
        if (trustStore) {
            // With a trust store, Debezium checks the authority under every mode.
            to.source("tls.mode", mode.equals("verify-identity") ? mode : "verify-ca", "From " + MODE + ".");
            String meaning = "the path of a PEM file with the certificates of database.ssl.truststore, as from"
                    + " 'keytool -list -rfc'";
            to.source("tls.ca", Variable.lacking("MYSQL_CA_FILE", meaning), "");
        } else if (given.isPresent()) {
            to.source("tls.mode", mode, "From " + MODE + ".");
        } else if (withDefaults) {
            to.source("tls.mode", mode, "Debezium did not verify the server. Remove this line to verify it.");
        }
        if (old.text("database.ssl.keystore").isPresent() && encrypts) {
            String meaning = "the path of a PEM file with the %s of database.ssl.keystore";
            to.source("tls.certificate", Variable.lacking("MYSQL_CERT_FILE", meaning.formatted("certificate")), "");
            to.source("tls.key", Variable.lacking("MYSQL_KEY_FILE", meaning.formatted("private key")), "");
        }
        String retrieval = old.spelling("driver.allowPublicKeyRetrieval", "database.allowPublicKeyRetrieval");
        old.flag(retrieval).ifPresent(fetch -> to.source("fetch-server-public-key", fetch, "From " + retrieval + "."));
        for (String key : old.takeGiven("(database|driver)\\.(requireSSL|verifyServerCertificate|sslMode)")) {
            if (given.isEmpty() && !old.text(key).orElseThrow().matches("(?i)false|disabled?|preferred")) {
                to.fault(key, "The JDBC driver's settings are not carried over. Say the same with " + MODE + ".");
            } else {
                to.unneeded(key);
            }
        }
    }
}
