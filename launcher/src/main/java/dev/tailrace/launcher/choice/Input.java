package dev.tailrace.launcher.choice;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.LaterTables;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.launcher.login.ServerOptions;
import dev.tailrace.launcher.read.BinlogInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a command reads.
 *
 * @param files none to read the server's binlog
 * @param server null if there are files and no flag names one. With files, it tells their tables' definitions.
 * @param schema a dump of the tables where the files begin
 * @param currentSchema a dump of the tables at a later time
 * @param hasConfiguration whether a configuration file names the server
 */
public record Input(
        List<BinlogInput> files,
        @Nullable ServerGroup server,
        @Nullable Path schema,
        @Nullable Path currentSchema,
        boolean hasConfiguration,
        boolean showsProgress) {
    public Input {
        files = List.copyOf(files);
        if (currentSchema != null && files.isEmpty()) {
            throw new ConfigurationException("--current-schema is for binlog files. A server tells its tables itself.");
        }
        if (schema != null && !Files.isReadable(schema)) {
            throw new ConfigurationException("Cannot read the schema file " + schema + ".");
        }
    }

    /** A server's binlog. It may prompt for a password. */
    public static Input of(ServerOptions server, @Nullable Path schema) {
        return new Input(List.of(), server.resolve(), schema, null, server.isConfiguration(), false);
    }

    /** A dump comes first, since a command may need the server for something else. */
    @Nullable
    LaterTables laterTables() {
        if (currentSchema != null) {
            return new LaterTables.InDump(currentSchema);
        }
        return server == null ? null : new LaterTables.OnServer(server);
    }

    Input onlyOf(ServerSettings member) {
        return new Input(files, ServerGroup.of(member), schema, currentSchema, hasConfiguration, showsProgress);
    }

    List<String> fileNames() {
        List<String> names = new ArrayList<>();
        for (BinlogInput file : files) {
            names.add(file.name());
        }
        return names;
    }
}
