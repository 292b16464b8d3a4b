package dev.tailrace.schema.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.parser.StatementParser;
import dev.tailrace.schema.sql.NotUnderstoodException;
import dev.tailrace.schema.sql.Session;
import dev.tailrace.schema.sql.Tokens;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.statement.Change;
import dev.tailrace.schema.statement.Statement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The output of {@code mysqldump --no-data} or {@code mariadb-dump --no-data}, or any script of CREATE statements. */
public final class SchemaDump {
    private static final long MAX_BYTES = 256L << 20;
    private static final int HEADER_LENGTH = 2000;
    private static final Pattern DATABASE = Pattern.compile("(?m)^-- Host: .*? Database: (.*\\S)");
    private static final Pattern VERSION = Pattern.compile("(?m)^-- Server version\\s+(\\d+\\.\\d+\\.\\d+\\S*)");
    private static final Pattern POSITION = Pattern.compile(
            "(?mi)^(?:-- )?CHANGE (?:MASTER|REPLICATION SOURCE) TO \\w+_LOG_FILE='([^']+)', *\\w+_LOG_POS=(\\d{1,18});");
    private static final ServerVersion ANY_MYSQL = new ServerVersion(false, 99_999);

    private static final String EXPECTED =
            "It should be the uncompressed output of mysqldump --no-data or mariadb-dump --no-data, saved as UTF-8.";
    private static final String LABELS_CHECKED = "-- tailrace: labels checked";

    private final Path file;
    private final String script;
    private final Dialect server;
    private final Schema schema;
    /** Whether a dump tool wrote the file, rather than a person. */
    private final boolean fromCatalogue;

    private final List<Statement> aboutDatabases = new ArrayList<>();
    private String database;
    private String delimiter = ";";
    private int position;

    private SchemaDump(Path file, String script, Schema schema, Function<ServerVersion, Dialect> dialects) {
        this.file = file;
        this.script = script;
        this.schema = schema;
        String header = script.substring(0, Math.min(script.length(), HEADER_LENGTH));
        Matcher version = VERSION.matcher(header);
        Matcher named = DATABASE.matcher(header);
        server = dialects.apply(version.find() ? ServerVersion.parse(version.group(1)) : ANY_MYSQL);
        fromCatalogue = script.contains("@saved_cs_client");
        database = named.find() ? named.group(1) : "";
    }

    /**
     * @param dialects gives that of the server which the file names
     * @throws ConfigurationException if the file cannot be read, or defines no table
     */
    public static Schema read(Path file, NameRules naming, Function<ServerVersion, Dialect> dialects) {
        Schema schema = new Schema(naming);
        String script = text(file).replace("\uFEFF", "").lines().collect(Collectors.joining("\n"));
        new SchemaDump(file, script, schema, dialects).run();
        if (schema.tableNames().isEmpty()) {
            throw new ConfigurationException(
                    "The schema file " + file + " holds no CREATE TABLE statement. " + EXPECTED);
        }
        return schema;
    }

    /** @throws ConfigurationException unless the dump says where the server's own binlog stood */
    public static FilePosition positionOf(Path file) {
        Matcher line = POSITION.matcher(text(file).replace("\uFEFF", ""));
        if (!line.find()) {
            throw new ConfigurationException(
                    "The schema file " + file + " does not say where the binlog stood, so it"
                            + " is not known which DDL came before it. Dump with --master-data=2, or --source-data=2 on MySQL 8.");
        }
        return new FilePosition(line.group(1), Long.parseLong(line.group(2)));
    }

    private static String text(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = Files.size(file) > MAX_BYTES ? null : in.readNBytes((int) MAX_BYTES + 1);
            if (bytes == null || bytes.length > MAX_BYTES) {
                throw new ConfigurationException(
                        "The schema file " + file + " is over " + (MAX_BYTES >> 20) + " MB. Dump with --no-data.");
            }
            return new String(bytes, UTF_8);
        } catch (IOException e) {
            String cause = Files.exists(file) ? "cannot be read: " + e.getMessage() : "does not exist.";
            throw new ConfigurationException("The schema file " + file + " " + cause, e);
        }
    }

    private void run() {
        while (position < script.length()) {
            Tokens tokens = new Tokens(script, position, delimiter, Session.describing(server, database));
            try {
                statement(tokens);
            } catch (NotUnderstoodException e) {
                throw new ConfigurationException(
                        place(tokens) + " cannot be read because " + e.reason() + ". " + EXPECTED, e);
            }
        }
        aboutDatabases.forEach(this::apply);
        if (fromCatalogue && !script.contains(LABELS_CHECKED)) {
            markMaskedLabelsUnknown();
        }
    }

    private void markMaskedLabelsUnknown() {
        for (TableName name : List.copyOf(schema.tableNames())) {
            DeclaredTable table = schema.table(name).definition();
            if (table != null && table.hasMaskedLabels()) {
                schema.markUnknown(
                        name,
                        "a label in " + file
                                + " has a ?, which is also what a dump makes of an emoji"
                                + " (correct the label if need be, and add the line \""
                                + LABELS_CHECKED + "\")");
            }
        }
    }

    private void statement(Tokens tokens) {
        int start = position;
        if (tokens.accept("DELIMITER")) {
            int end = script.indexOf('\n', tokens.position());
            position = end < 0 ? script.length() : end;
            String chosen = script.substring(tokens.position(), position).strip();
            delimiter = chosen.isEmpty() ? delimiter : chosen;
            return;
        }
        if (tokens.accept("USE")) {
            database = tokens.name();
        } else if (tokens.at("CREATE") || tokens.at("ALTER") || tokens.at("DROP") || tokens.at("RENAME")) {
            define(tokens);
        }
        while (!tokens.atEnd()) {
            tokens.next();
        }
        position = tokens.position() + delimiter.length();
        if (position > script.length()) {
            requireWhole(new Tokens(script, start, delimiter, tokens.session()));
        }
    }

    /** The last statement may lack its delimiter, but not the end of its parentheses. */
    private static void requireWhole(Tokens tokens) {
        while (!tokens.atEnd()) {
            tokens.skip();
        }
    }

    private void define(Tokens tokens) {
        if (tokens.at("CREATE", "TABLE")
                && database.isEmpty()
                && !tokens.peek(3).is(".")
                && !tokens.peek(6).is(".")) {
            throw new NotUnderstoodException(
                    "it does not say which database its tables are in. Put \"USE name;\" on the"
                            + " first line, or dump with --databases");
        }
        Statement statement = StatementParser.parse(tokens);
        // A dumped table that names no charset has had its options left out, and need not have its database's.
        if (fromCatalogue && statement.changes().stream().anyMatch(Change.SetDatabaseCharset.class::isInstance)) {
            aboutDatabases.add(statement);
        } else {
            apply(statement);
        }
    }

    private void apply(Statement statement) {
        statement.applyTo(schema, "a statement in " + file);
    }

    private String place(Tokens tokens) {
        int end = Math.min(tokens.position(), script.length());
        long line = 1 + script.substring(0, end).chars().filter(c -> c == '\n').count();
        return "The schema file " + file + ", near line " + line + ",";
    }
}
