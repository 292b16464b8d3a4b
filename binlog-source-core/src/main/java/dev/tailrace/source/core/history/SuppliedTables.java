package dev.tailrace.source.core.history;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.flavour.LogFlavour;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Details;
import dev.tailrace.schema.dump.SchemaDump;
import dev.tailrace.schema.state.Schema;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The definitions in a sink's schema file, which stand in where nothing else can be proved. */
final class SuppliedTables {
    /** With a position after it, this line has the file settle what the log and the catalogue disagree on, up to there. */
    static final String MARK = "-- tailrace: holds through ";

    private final @Nullable Path file;
    private final Schema tables;
    private final @Nullable FilePosition holdsThrough;

    SuppliedTables(@Nullable Path file, NameRules naming) {
        this.file = file;
        this.tables = file == null ? new Schema(naming) : SchemaDump.read(file, naming, LogFlavour::dialectOf);
        // The file need only get the columns right, so what it omits is not known to be absent.
        for (TableName name : List.copyOf(tables.tableNames())) {
            DeclaredTable table = tables.table(name).definition();
            if (table != null) {
                tables.put(name, tables.table(name).withDefinition(table.withDetails(Details.UNKNOWN)));
            }
        }
        this.holdsThrough = file == null ? null : markIn(file);
    }

    private static @Nullable FilePosition markIn(Path file) {
        // The mark is ASCII, and these are the bytes that a byte-order mark or UTF-16 would add.
        try (Stream<String> lines = Files.lines(file, StandardCharsets.ISO_8859_1)) {
            return lines.map(line -> line.replaceAll("[^ -~]", "").strip())
                    .filter(line -> line.regionMatches(true, 0, MARK, 0, MARK.length()))
                    .map(line ->
                            FilePosition.parse(line.substring(MARK.length()).strip()))
                    .findFirst()
                    .orElse(null);
        } catch (IOException | IllegalArgumentException e) {
            throw new ConfigurationException(
                    "The line '" + MARK + "...' of " + file + " cannot be read. " + e.getMessage(), e);
        }
    }

    /** The definition that the file vouches for in the transaction that starts here, if any. */
    @Nullable
    DeclaredTable vouchedFor(TableName table, FilePosition transaction) {
        boolean holds = holdsThrough != null && transaction.compareTo(holdsThrough) <= 0;
        return holds ? tables.table(table).definition() : null;
    }

    boolean has(TableName table) {
        return tables.has(table);
    }

    /** False if the file does not have the table. */
    boolean copy(TableName table, Schema schema) {
        if (!tables.has(table)) {
            return false;
        }
        LoggerFactory.getLogger(SuppliedTables.class).warn("event=definition_supplied table={} file={}", table, file);
        schema.put(table, tables.table(table));
        return true;
    }
}
