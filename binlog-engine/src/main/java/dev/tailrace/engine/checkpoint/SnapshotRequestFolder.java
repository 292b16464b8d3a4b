package dev.tailrace.engine.checkpoint;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.Repairs;
import dev.tailrace.domain.source.SnapshotRequests;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.engine.filter.TablePatterns;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A sink's requests to copy tables again, a file each. They lie beside the checkpoint and not in it, so that they can
 * be made while Tailrace runs, and for a sink that keeps its checkpoint itself.
 */
public final class SnapshotRequestFolder implements SnapshotRequests {
    private static final String VERSION = "1";
    private static final String REPAIR_VERSION = "2";
    private static final String SUFFIX = ".request";

    /** No table's name can hold it. */
    private static final String SEPARATOR = "\0";

    private final Path folder;

    SnapshotRequestFolder(Path folder) {
        this.folder = folder;
    }

    /** @param patterns as in a sink's {@code include}; none for all that the sink admits */
    public void add(List<String> patterns) {
        TablePatterns.check(patterns);
        write(VERSION, patterns);
    }

    /** Returns the request's id. */
    public String add(Repairs repairs) {
        return write(REPAIR_VERSION, RepairFormat.encode(repairs));
    }

    private String write(String version, List<String> contents) {
        List<String> fields = new ArrayList<>(List.of(version));
        fields.addAll(contents);
        String id = UUID.randomUUID().toString();
        try {
            Path draft = StateFolder.createFolder(folder).resolve(id);
            Files.writeString(
                    draft, String.join(SEPARATOR, fields), StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
            StateFolder.syncFolderOf(Files.move(draft, folder.resolve(id + SUFFIX), StandardCopyOption.ATOMIC_MOVE));
            return id;
        } catch (IOException e) {
            throw StateFolder.unusable(folder, e);
        }
    }

    @Override
    public Map<String, TableFilter> waiting() {
        if (!Files.isDirectory(folder)) {
            return Map.of();
        }
        Map<String, TableFilter> requests = new HashMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                String name = file.getFileName().toString();
                if (name.endsWith(SUFFIX)) {
                    try {
                        requests.put(name.substring(0, name.length() - SUFFIX.length()), read(file));
                    } catch (NoSuchFileException e) {
                        // Whoever made it has seen it taken up, and removed it.
                    }
                }
            }
        } catch (IOException e) {
            throw StateFolder.unusable(folder, e);
        }
        return requests;
    }

    private static TableFilter read(Path file) throws IOException {
        List<String> fields = List.of(Files.readString(file).split(SEPARATOR, -1));
        List<String> contents = fields.subList(1, fields.size());
        try {
            return switch (fields.get(0)) {
                case VERSION -> TablePatterns.ofRequest(contents);
                case REPAIR_VERSION -> RepairFormat.decode(contents);
                default -> throw new IllegalArgumentException();
            };
        } catch (IllegalArgumentException e) {
            throw new TailraceException(
                    file + " is in an unknown format. Delete it, and run 'tailrace snapshot' again.", e);
        }
    }

    @Override
    public void forget(String id) {
        try {
            Files.deleteIfExists(folder.resolve(id + SUFFIX));
        } catch (IOException e) {
            throw StateFolder.unusable(folder, e);
        }
    }
}
