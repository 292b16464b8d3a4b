package dev.tailrace.it.server;

import static java.util.Objects.requireNonNull;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.support.Unchecked;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One session as root, in utf8mb4. Values come back as text; {@link #jdbc} gives the rest. */
public class Sql implements AutoCloseable {
    private final Connection connection;

    Sql(int port) {
        this("jdbc:mariadb://" + Ports.HOST + ":" + port + "/?allowPublicKeyRetrieval=true&allowMultiQueries=true");
    }

    Sql(String url) {
        connection = Unchecked.get(() -> DriverManager.getConnection(url, "root", ""));
    }

    static Sql connect(int port) {
        return new Sql(port);
    }

    public static boolean accepts(int port) {
        try (Sql sql = connect(port)) {
            // A Galera node takes logins before it takes queries.
            sql.execute("SELECT 1 FROM mysql.db LIMIT 0");
            return true;
        } catch (IllegalStateException notYet) {
            return false;
        }
    }

    public Connection jdbc() {
        return connection;
    }

    /** Sends each text as it is. One may hold several statements, separated by semicolons. */
    public void execute(String... statements) {
        Unchecked.run(() -> {
            try (Statement statement = statement()) {
                for (String text : statements) {
                    statement.execute(text);
                }
            }
        });
    }

    /** Each row's values by column label, in order, with null for NULL. */
    public List<Map<String, @Nullable String>> rows(String query) {
        return Unchecked.get(() -> {
            try (Statement statement = statement();
                    ResultSet result = statement.executeQuery(query)) {
                List<Map<String, @Nullable String>> rows = new ArrayList<>();
                while (result.next()) {
                    Map<String, @Nullable String> row = new LinkedHashMap<>();
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        row.put(result.getMetaData().getColumnLabel(i), result.getString(i));
                    }
                    rows.add(row);
                }
                return rows;
            }
        });
    }

    /** The first value of each row; none may be NULL. */
    public List<String> column(String query) {
        return rows(query).stream()
                .map(row -> requireNonNull(row.values().iterator().next(), () -> "NULL from " + query))
                .toList();
    }

    /** The first value of the first row. */
    public String value(String query) {
        return column(query).get(0);
    }

    @Override
    public void close() {
        Unchecked.run(connection::close);
    }

    private Statement statement() throws SQLException {
        Statement statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        return statement;
    }
}
