package dev.tailrace.client;

import com.github.shyiko.mysql.binlog.network.ErrorCode;
import dev.tailrace.domain.error.TailraceException;

/** The server refused a login or a command, and asking again will not help. */
public final class ServerErrorException extends TailraceException {
    private static final long serialVersionUID = 1;

    private final int code;
    private final String serverText;

    ServerErrorException(String message, int code, String serverText) {
        super(message);
        this.code = code;
        this.serverText = serverText;
    }

    public int code() {
        return code;
    }

    /** Whether the table or its database does not exist. */
    public boolean meansAbsent() {
        return code == ErrorCode.ER_NO_SUCH_TABLE || code == ErrorCode.ER_BAD_DB_ERROR;
    }

    /** Whether a GRANT would cure it. A table that the server cannot open gives another error. */
    public boolean isDenial() {
        return code == ErrorCode.ER_DBACCESS_DENIED_ERROR
                || code == ErrorCode.ER_TABLEACCESS_DENIED_ERROR
                || code == ErrorCode.ER_COLUMNACCESS_DENIED_ERROR;
    }

    /** The server's own words. */
    public String serverText() {
        return serverText;
    }
}
