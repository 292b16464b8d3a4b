package dev.tailrace.source.core.check;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.check.Fix;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.sql.Sql;
import dev.tailrace.source.core.flavour.Administration;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The account that the server matched to our login, and the statements that grant it something. */
final class Account {
    private final String name;
    private final boolean grantsByPattern;

    Account(Connection connection, Administration administration) {
        String current = requireNonNull(connection.value("CURRENT_USER()"));
        int at = current.lastIndexOf('@');
        name = name(current.substring(0, at), current.substring(at + 1));
        grantsByPattern = administration.grantsByPattern();
    }

    /** In backticks, which mean the same under any {@code sql_mode}. */
    static String name(String user, String host) {
        return Sql.identifier(user) + "@" + Sql.identifier(host);
    }

    Fix grantGlobally(String privileges) {
        return Fix.sql("GRANT " + privileges + " ON *.* TO " + name);
    }

    /** @param database null for all, as is {@code table} */
    Fix grantSelect(@Nullable String database, @Nullable String table) {
        if (database == null) {
            return grantGlobally("SELECT");
        }
        String scope = table != null
                ? Sql.table(new TableName(database, table))
                : Sql.identifier(grantsByPattern ? database.replaceAll("[_%\\\\]", "\\\\$0") : database) + ".*";
        return Fix.sql("GRANT SELECT ON " + scope + " TO " + name);
    }

    List<Fix> grantSelect(Collection<TableName> tables) {
        return tables.stream()
                .map(table -> grantSelect(table.database(), table.table()))
                .toList();
    }

    @Override
    public String toString() {
        return name;
    }
}
