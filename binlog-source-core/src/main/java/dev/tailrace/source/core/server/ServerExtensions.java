package dev.tailrace.source.core.server;

import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.source.Extensions;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks on a connection of its own, because the one that reads the log takes no queries. */
final class ServerExtensions implements Extensions {
    private static final int UNKNOWN_COLLATION = 1273;

    private final Supplier<Server> anotherConnection;
    private final Map<Integer, String> charsets = new HashMap<>();
    private @Nullable Boolean hidesRowIds;

    ServerExtensions(Supplier<Server> anotherConnection) {
        this.anotherConnection = anotherConnection;
    }

    @Override
    public @Nullable String charsetOf(int collationId) {
        return charsets.computeIfAbsent(collationId, this::askForCharset);
    }

    /** Every version takes an id here, whereas information_schema lists them in one table or another. */
    private @Nullable String askForCharset(int collationId) {
        try (Server server = anotherConnection.get()) {
            server.connection().execute("SET SESSION collation_server = " + collationId);
            return server.connection().value("@@SESSION.character_set_server");
        } catch (ServerErrorException e) {
            if (e.code() != UNKNOWN_COLLATION) {
                throw e;
            }
            return null;
        }
    }

    @Override
    public boolean hidesRowIds() {
        if (hidesRowIds == null) {
            try (Server server = anotherConnection.get()) {
                hidesRowIds = !server.connection()
                        .show("VARIABLES WHERE Variable_name = 'show_ipk_info' OR LEFT(Variable_name, 4) = 'rds_'")
                        .isEmpty();
            }
        }
        return hidesRowIds;
    }
}
