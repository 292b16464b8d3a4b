package dev.tailrace.launcher.config;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads a source for a command that runs no sink. Its server id is random, or it would evict a running sink. */
public final class SourceFile {
    private SourceFile() {}

    /** @param name of one of the file's {@code sources}; null if it has only one */
    public static ServerGroup servers(Path file, @Nullable String name) {
        HoconSettings root = HoconSettings.root(
                HoconFile.parse(file), requireNonNull(file.toAbsolutePath().getParent()));
        ServerGroup group = new SourceBlocks(root).named(name).servers(0);
        long id = ServerSettings.randomServerId();
        return new ServerGroup(
                group.members().stream().map(member -> member.withServerId(id)).toList(), group.catchUpTimeout());
    }
}
