package dev.tailrace.launcher.proxysql;

/** The command's options. Each is the original's, unless its description ends in "(ours)". */
enum Flag {
    HOST("-h", "HOST", "The server to read. Required."),
    USER("-u", "USER", "The account. Required."),
    PASSWORD("-p", "PASSWORD", "Its password. Empty by default."),
    PORT("-P", "PORT", "The server's port. 3306 by default."),
    LISTEN("-l", "ADDRESS", "PORT, IPV4:PORT or [IPV6]:PORT for ProxySQL. 6020 by default."),
    FOREGROUND("-f", "", "Stay in the foreground, and log to stderr."),
    LOG_FILE("-L", "FILE", "The daemon's log. /tmp/proxysql_mysqlbinlog.log by default."),
    INTERVAL("-t", "MS", "Gather updates for this long. 0, the default, sends each at once."),
    RANGES("-b", "0|1", "With -t, send ranges, which need ProxySQL 3.0.8. 1 by default."),
    MAX_UNSENT("-B", "BYTES", "Drop a client that is this far behind. 2097152 by default."),
    VERSION("-v", "", "Print the version."),
    SSL_MODE("--ssl-mode", "MODE", "REQUIRED (the default), PREFERRED, DISABLED or VERIFY_CA (ours)."),
    SSL_VERIFY("--ssl-verify-server-cert", "0|1", "Check the server's certificate and name. 1 by default."),
    SSL_CA("--ssl-ca", "FILE", "The authorities to trust."),
    SSL_CAPATH("--ssl-capath", "FOLDER", "A folder of them."),
    SSL_CERT("--ssl-cert", "FILE", "A client certificate."),
    SSL_KEY("--ssl-key", "FILE", "Its key."),
    SSL_CIPHER("--ssl-cipher", "LIST", "OpenSSL's cipher names, separated by colons."),
    TLS_VERSION("--tls-version", "LIST", "Such as TLSv1.2,TLSv1.3."),
    HEARTBEAT("--heartbeat-period", "SECONDS", "How often an idle server shows that it is alive. 5 by default."),
    READ_TIMEOUT("--read-timeout", "SECONDS", "At least three heartbeats. 60 by default."),
    PUBLIC_KEY("--server-public-key-path", "FILE", "The server's RSA key, for a login without TLS (ours)."),
    FETCH_PUBLIC_KEY("--get-server-public-key", "", "Ask the server for that key, and trust the answer (ours)."),
    PID_FILE("--pid-file", "FILE", "Where the daemon records its process id (ours)."),
    HELP("--help", "", "Print this text (ours).");

    private final String spelling;
    private final String valueName;
    private final String description;

    Flag(String spelling, String valueName, String description) {
        this.spelling = spelling;
        this.valueName = valueName;
        this.description = description;
    }

    boolean takesValue() {
        return !valueName.isEmpty();
    }

    static String usage() {
        StringBuilder usage = new StringBuilder("""
                Usage: proxysql_binlog_reader -h HOST -u USER [OPTION]...
                Tells ProxySQL which GTIDs can be read on a MySQL or MariaDB server.

                """);
        for (Flag flag : values()) {
            usage.append(String.format("  %-31s %s\n", flag.spelling + " " + flag.valueName, flag.description));
        }
        return usage.toString();
    }

    @Override
    public String toString() {
        return spelling;
    }
}
