package dev.tailrace.launcher.choice;

import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.launcher.read.BinlogInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a command reads.
 *
 * @param files none to read the server's binlog
 * @param server null if there are files and no flag names one
 */
public record Input(
        List<BinlogInput> files,
        @Nullable ServerGroup server,
        @Nullable Path schema,
        boolean showsProgress) {
    public Input {
        files = List.copyOf(files);
    }

    List<String> fileNames() {
        List<String> names = new ArrayList<>();
        for (BinlogInput file : files) {
            names.add(file.name());
        }
        return names;
    }
}
