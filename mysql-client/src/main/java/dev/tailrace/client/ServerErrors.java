package dev.tailrace.client;

import com.github.shyiko.mysql.binlog.network.ErrorCode;
import com.github.shyiko.mysql.binlog.network.protocol.ErrorPacket;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.ServerSettings;
import java.io.IOException;
import java.util.Arrays;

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

    private ServerErrors() {}

    static TailraceException toException(byte[] payload, ServerSettings server) throws IOException {
        ErrorPacket error = new ErrorPacket(Arrays.copyOfRange(payload, 1, payload.length));
        int code = error.getErrorCode();
        String text = error.getErrorMessage();
        String message =
                server.address() + " answered with error " + code + ": " + text + (text.endsWith(".") ? "" : ".");
        // MySQL gives a clash the same code as every other fault of a dump.
        if (code == MARIADB_SAME_SERVER_ID || text.contains("same server_uuid/server_id")) {
            return new TailraceException("Another reader of " + server.address() + " has taken the server id "
                    + server.serverId() + ", and the two would evict each other for ever. Give"
                    + " each its own source.server-id, or leave that out.");
        }
        TailraceException failure = mayPass(code)
                ? new TransientException(message)
                : new ServerErrorException(message + remedy(code, server), code, text);
        return failure.summarised("The server answered with error " + code + ".");
    }

    private static boolean mayPass(int code) {
        return switch (code) {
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
                    MYSQL_IDLE_TOO_LONG -> true;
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
