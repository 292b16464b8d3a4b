package dev.tailrace.tls;

import dev.tailrace.domain.error.ConfigurationException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Translates the names that MySQL's users know for TLS versions and ciphers into the JVM's. */
final class TlsNames {
    private TlsNames() {}

    /** Versions that the JVM has retired are left out, as long as one remains. */
    static String[] versions(List<String> wanted, String[] enabled) {
        if (wanted.isEmpty()) {
            return enabled;
        }
        for (String version : wanted) {
            if (!version.matches("(?i)TLSv1(\\.[0-3])?")) {
                throw new ConfigurationException("'" + version + "' is not a TLS version. Use TLSv1.2 or TLSv1.3.");
            }
        }
        String[] chosen = Arrays.stream(enabled)
                .filter(version -> wanted.stream().anyMatch(version::equalsIgnoreCase))
                .toArray(String[]::new);
        if (chosen.length == 0) {
            throw new ConfigurationException("This JVM allows only " + String.join(" and ", enabled) + ", not "
                    + String.join(" or ", wanted) + ".");
        }
        return chosen;
    }

    /**
     * As in OpenSSL, a name that is not available is passed over as long as one remains, and a list that names no TLS
     * 1.3 suite leaves those alone.
     */
    static String[] suites(List<String> wanted, String[] enabled) {
        if (wanted.isEmpty()) {
            return enabled;
        }
        Map<String, String> byOpenSslName = new LinkedHashMap<>();
        for (String suite : enabled) {
            if (!suite.endsWith("_SCSV")) {
                byOpenSslName.put(openSslName(suite), suite);
            }
        }
        Set<String> chosen = new LinkedHashSet<>();
        for (String name : wanted) {
            String suite = byOpenSslName.get(name.toUpperCase(Locale.ROOT));
            if (suite != null) {
                chosen.add(suite);
            }
        }
        if (chosen.isEmpty()) {
            throw new ConfigurationException("No cipher in '" + String.join(":", wanted)
                    + "' is available. Name some of " + String.join(", ", byOpenSslName.keySet()) + ".");
        }
        if (chosen.stream().noneMatch(TlsNames::isForTls13)) {
            Arrays.stream(enabled).filter(TlsNames::isForTls13).forEach(chosen::add);
        }
        return chosen.toArray(String[]::new);
    }

    private static boolean isForTls13(String suite) {
        return suite.startsWith("TLS_AES_") || suite.startsWith("TLS_CHACHA20_");
    }

    private static String openSslName(String suite) {
        if (isForTls13(suite)) {
            return suite;
        }
        return suite.replaceFirst("^TLS_(RSA_WITH_)?", "")
                .replace("_WITH", "")
                .replace("AES_", "AES")
                .replace("_CBC", "")
                .replace("POLY1305_SHA256", "POLY1305")
                .replace('_', '-');
    }
}
