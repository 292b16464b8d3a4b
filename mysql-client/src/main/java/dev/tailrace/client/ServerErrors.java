package dev.tailrace.client;

import com.github.shyiko.mysql.binlog.network.ErrorCode;
import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.ServerSettings;
import java.io.IOException;
import java.net.ProtocolException;

/** Sorts a server's errors into those that may pass and those that need the operator. */
final class ServerErrors {
    static final byte MARKER = (byte) 0xFF;

    private static final int MARIADB_CONNECTION_KILLED = 1927;
    private static final int MARIADB_STATEMENT_TIMEOUT = 1969;
    private static final int MARIADB_SAME_SERVER_ID = 4052;
    private static final int MYSQL_QUERY_TIMEOUT = 3024;
    private static final int MYSQL_OFFLINE_MODE = 3032;
    private static final int MYSQL_SESSION_KILLED = 3169;
    private static final int MYSQL_IDLE_TOO_LONG = 4031;
    private static final int SECURE_TRANSPORT_REQUIRED = 3159;

    // A proxy, such as MySQL Router, passes on what its own client library has met.
    private static final int PROXY_NO_SOCKET = 2002;
    private static final int PROXY_CANNOT_CONNECT = 2003;
    private static final int PROXY_SERVER_GONE = 2006;
    private static final int PROXY_SERVER_LOST = 2013;
    private static final int PROXYSQL_CONNECT_TIMEOUT = 9001;
    private static final int PROXYSQL_CONNECT_FAILURE = 9002;

    private ServerErrors() {}

    /** @param loggingIn tells a refused password from a refused command, which can have the same code */
    static TailraceException toException(byte[] payload, ServerSettings server, boolean loggingIn) throws IOException {
        if (payload.length < 3) {
            throw new ProtocolException("it sent an error without a code");
        }
        // The connector's ErrorPacket drops the last letter of an error without an SQL state, as before a login.
        ByteReader fields = new ByteReader(payload, 1, payload.length);
        int code = fields.uint16();
        String text = fields.utf8(fields.remaining()).replaceFirst("^#.{5}", "");
        String message =
                server.address() + " answered with error " + code + ": " + text + (text.endsWith(".") ? "" : ".");
        // MySQL gives a clash the same code as every other fault of a dump.
        if (code == MARIADB_SAME_SERVER_ID || text.contains("same server_uuid/server_id")) {
            return new TailraceException("Another reader of " + server.address() + " has taken the server id "
                    + server.serverId() + ", and the two would evict each other for ever. Give"
                    + " each its own source.server-id, or leave that out.");
        }
        if (loggingIn
                && code == ErrorCode.ER_ACCESS_DENIED_ERROR
                && server.login().mayBeRenewing()) {
            message += " Its file or command has given a good password before, so a new one may be on its way.";
            return new TransientException(message).summarised("The server has refused the password.");
        }
        TailraceException failure = mayPass(code, text)
                ? new TransientException(message)
                : new ServerErrorException(message + remedy(code, server), code, text);
        return failure.summarised("The server answered with error " + code + ".");
    }

    private static boolean mayPass(int code, String text) {
        return switch (code) {
            // Aurora has no code of its own for what it aborts while it patches, restarts or scales.
            case ErrorCode.ER_UNKNOWN_ERROR -> text.contains("Please retry");
            case ErrorCode.ER_CON_COUNT_ERROR,
                    ErrorCode.ER_OUT_OF_RESOURCES,
                    // A Galera node that is not in sync answers so.
                    ErrorCode.ER_UNKNOWN_COM_ERROR,
                    ErrorCode.ER_SERVER_SHUTDOWN,
                    ErrorCode.ER_CANT_CREATE_THREAD,
                    ErrorCode.ER_ABORTING_CONNECTION,
                    ErrorCode.ER_NET_READ_ERROR,
                    ErrorCode.ER_NET_READ_INTERRUPTED,
                    ErrorCode.ER_NET_ERROR_ON_WRITE,
                    ErrorCode.ER_NET_WRITE_INTERRUPTED,
                    ErrorCode.ER_NEW_ABORTING_CONNECTION,
                    ErrorCode.ER_TOO_MANY_USER_CONNECTIONS,
                    ErrorCode.ER_LOCK_WAIT_TIMEOUT,
                    ErrorCode.ER_LOCK_DEADLOCK,
                    ErrorCode.ER_USER_LIMIT_REACHED,
                    ErrorCode.ER_QUERY_INTERRUPTED,
                    MARIADB_CONNECTION_KILLED,
                    MARIADB_STATEMENT_TIMEOUT,
                    MYSQL_QUERY_TIMEOUT,
                    MYSQL_OFFLINE_MODE,
                    MYSQL_SESSION_KILLED,
                    MYSQL_IDLE_TOO_LONG,
                    PROXY_NO_SOCKET,
                    PROXY_CANNOT_CONNECT,
                    PROXY_SERVER_GONE,
                    PROXY_SERVER_LOST,
                    PROXYSQL_CONNECT_TIMEOUT,
                    PROXYSQL_CONNECT_FAILURE -> true;
            default -> false;
        };
    }

    private static String remedy(int code, ServerSettings server) {
        String user = "'" + server.login().user() + "'";
        return switch (code) {
            case ErrorCode.ER_ACCESS_DENIED_ERROR, ErrorCode.ER_ACCESS_DENIED_NO_PASSWORD_ERROR ->
                " Check the user and the password, that the account may connect from this host, that it has"
                        + " REPLICATION SLAVE, and whether it requires TLS or a client certificate.";
            case ErrorCode.ER_HOST_NOT_PRIVILEGED ->
                " Create an account for " + user + " that may connect from this host.";
            case ErrorCode.ER_SPECIFIC_ACCESS_DENIED_ERROR ->
                " Run GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO the account of " + user + ".";
            case ErrorCode.ER_DBACCESS_DENIED_ERROR,
                    ErrorCode.ER_TABLEACCESS_DENIED_ERROR,
                    ErrorCode.ER_COLUMNACCESS_DENIED_ERROR -> " Grant SELECT on it to the account of " + user + ".";
            case SECURE_TRANSPORT_REQUIRED -> " Turn TLS on with tls.mode.";
            default -> "";
        };
    }
}
