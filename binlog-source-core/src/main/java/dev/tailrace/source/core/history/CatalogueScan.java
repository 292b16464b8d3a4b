package dev.tailrace.source.core.history;

import dev.tailrace.client.Connection;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.source.core.server.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a reading of the whole catalogue showed.
 *
 * @param databases those that the account can see
 * @param refused admitted tables that the account can see but may not have described, as under a column grant
 * @param cascading admitted tables whose rows a foreign key can change
 */
public record CatalogueScan(Schema schema, Set<String> databases, Set<TableName> refused, Set<TableName> cascading) {
    private static final String NO_SUCH_NAME = "tailrace asks for a name that is not there";

    public static CatalogueScan of(Server server, TableFilter filter) {
        Catalogue catalogue = new Catalogue(server, filter, Catalogue.naming(server));
        return catalogue.scan(catalogue.read(null));
    }

    /**
     * Whether the account could see such a table if there were one. The server admits only to such an account that a
     * table does not exist.
     *
     * @param database null for any
     * @param table null for any
     */
    public static boolean wouldSee(Connection connection, @Nullable String database, @Nullable String table) {
        try {
            connection.execute(Catalogue.showCreate(new TableName(
                    Objects.requireNonNullElse(database, NO_SUCH_NAME),
                    Objects.requireNonNullElse(table, NO_SUCH_NAME))));
            return true;
        } catch (ServerErrorException e) {
            return !e.isDenial();
        }
    }

    /** Those of the admitted tables that are known, as their rows have them. */
    public List<Table> definitions(TableFilter filter) {
        List<Table> admitted = new ArrayList<>();
        for (TableName name : schema.tableNames()) {
            DeclaredTable definition = schema.table(name).definition();
            if (definition != null && filter.admits(name)) {
                admitted.add(definition.ofRows(name));
            }
        }
        return admitted;
    }
}
