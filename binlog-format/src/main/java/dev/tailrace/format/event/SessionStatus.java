package dev.tailrace.format.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Trait;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The session settings that a server logs with each statement. A collation that was not logged is 0. */
public final class SessionStatus {
    private static final int TOO_MANY_DATABASES = 254;
    private static final int ALTER_STARTED = 2;
    private static final int ALTER_COMMITTED = 4;
    private static final int ALTER_ROLLED_BACK = 8;

    private long options;
    private long sqlMode;
    private int clientCollation;
    private int connectionCollation;
    private int serverCollation;
    private @Nullable List<String> databases;
    private String timeZone = "";
    private int startMicros;
    private int alterPhase;
    private boolean committedDdl;
    private @Nullable Boolean explicitTimestampDefaults;

    private SessionStatus() {}

    static SessionStatus parse(ByteReader variables, Dialect writer) {
        SessionStatus status = new SessionStatus();
        boolean known = true;
        // Variables carry no length. Servers put new ones last, so that an old reader can stop at the first.
        while (known && variables.hasRemaining()) {
            known = status.read(variables.uint8(), variables, writer);
        }
        return status;
    }

    private boolean read(int code, ByteReader in, Dialect writer) {
        switch (code) {
            case 0 -> options = in.uint32();
            case 1 -> sqlMode = in.int64();
            case 4 -> {
                clientCollation = in.uint16();
                connectionCollation = in.uint16();
                serverCollation = in.uint16();
            }
            case 16 -> explicitTimestampDefaults = in.uint8() != 0;
            case 130 -> {
                alterPhase = in.uint8();
                in.skip((alterPhase & (ALTER_COMMITTED | ALTER_ROLLED_BACK)) == 0 ? 0 : Long.BYTES);
            }
            case 19, 20 -> in.skip(1); // primary key required, default encryption
            case 7, 8, 18 -> in.skip(2); // locale, database collation, default utf8mb4 collation
            case 13 -> startMicros = (int) in.unsigned(3);
            case 128 -> {
                if (!writer.has(Trait.MICROSECONDS_IN_STATUS_128)) {
                    return false;
                }
                startMicros = (int) in.unsigned(3);
            }
            case 3, 10 -> in.skip(4); // auto-increment steps, relayed length
            case 17, 129 -> committedDdl = in.int64() != 0; // its XID
            case 9 -> in.skip(8); // tables to update
            case 5 -> timeZone = in.utf8(in.uint8());
            case 6 -> in.skip(in.uint8()); // catalogue
            case 131 -> in.skip(in.uint8() * 4L); // default collation of each charset
            case 11 -> { // invoking user and host
                in.skip(in.uint8());
                in.skip(in.uint8());
            }
            case 12 -> databases = databaseNames(in);
            default -> {
                return false;
            }
        }
        return true;
    }

    private static @Nullable List<String> databaseNames(ByteReader in) {
        int count = in.uint8();
        if (count == TOO_MANY_DATABASES) {
            return null;
        }
        List<String> names = new ArrayList<>();
        ByteArrayOutputStream name = new ByteArrayOutputStream();
        while (names.size() < count) {
            int next = in.uint8();
            if (next == 0) {
                names.add(name.toString(UTF_8));
                name.reset();
            } else {
                name.write(next);
            }
        }
        return names;
    }

    /** The server's option bits, such as foreign key checks. */
    public long options() {
        return options;
    }

    public long sqlMode() {
        return sqlMode;
    }

    public int clientCollation() {
        return clientCollation;
    }

    public int connectionCollation() {
        return connectionCollation;
    }

    /**
     * The databases of all the tables that MySQL opened for the statement, to read or to write, also for its triggers and
     * functions. Null on MariaDB, and for more than 16.
     */
    public @Nullable List<String> databases() {
        return databases;
    }

    /** Empty unless the statement used it. */
    public String timeZone() {
        return timeZone;
    }

    public int startMicros() {
        return startMicros;
    }

    public int serverCollation() {
        return serverCollation;
    }

    /** MySQL's {@code explicit_defaults_for_timestamp}, logged only where it mattered. */
    public @Nullable Boolean explicitTimestampDefaults() {
        return explicitTimestampDefaults;
    }

    /** Whether this is the start or the rollback of MariaDB's two-phase ALTER, neither of which changes the table. */
    public boolean uncommittedAlter() {
        return (alterPhase & (ALTER_STARTED | ALTER_ROLLED_BACK)) != 0;
    }

    /** Whether this is DDL that had an effect. Servers before MySQL 8.0 and MariaDB 10.6 never say so. */
    public boolean committedDdl() {
        return committedDdl;
    }
}
