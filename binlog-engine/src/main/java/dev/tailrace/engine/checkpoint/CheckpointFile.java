package dev.tailrace.engine.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.engine.checkpoint.CheckpointLog.DamageException;
import dev.tailrace.engine.checkpoint.CheckpointLog.Extent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A checkpoint in a {@link CheckpointLog}. Only the keys are in memory, and a changed key rewrites only itself. */
final class CheckpointFile implements CheckpointStore {
    private static final long LEAST_WASTE_WORTH_COMPACTING = 256 << 10;

    private final Path path;
    private final Map<String, Extent> index = new LinkedHashMap<>();
    private CheckpointLog log;
    private long liveBytes;

    private CheckpointFile(Path path, CheckpointLog log) {
        this.path = path;
        this.log = log;
    }

    /** Opens the file, or creates it empty. */
    static CheckpointFile open(Path path) {
        return Files.notExists(path) ? create(path, List.of()) : load(path, true);
    }

    /** Replaces the file, whatever it holds, in one step. */
    static CheckpointFile create(Path path, List<CheckpointEntry> entries) {
        try (CheckpointLog draft = new CheckpointLog(draftOf(path), true)) {
            for (CheckpointEntry entry : entries) {
                draft.append(entry);
            }
            draft.commit();
            publishDraft(path);
        } catch (IOException e) {
            throw writeFailure(path, e);
        }
        return load(path, true);
    }

    static CheckpointFile load(Path path, boolean writable) {
        try {
            CheckpointFile file = new CheckpointFile(path, new CheckpointLog(path, writable));
            try {
                file.log.replay(file::index);
            } catch (IOException e) {
                file.close();
                throw e;
            }
            return file;
        } catch (IOException e) {
            throw readFailure(path, e);
        }
    }

    @Override
    public Set<String> keys() {
        return Set.copyOf(index.keySet());
    }

    @Override
    public byte[] get(String key) {
        try {
            return requireNonNull(log.read(requireNonNull(index.get(key), key)).value());
        } catch (IOException e) {
            throw readFailure(path, e);
        }
    }

    @Override
    public void put(CheckpointEntry entry) {
        try {
            index(entry, log.append(entry));
        } catch (IOException e) {
            throw writeFailure(path, e);
        }
    }

    @Override
    public void commit() {
        try {
            log.commit();
            if (log.size() - liveBytes > Math.max(liveBytes, LEAST_WASTE_WORTH_COMPACTING)) {
                compact();
            }
        } catch (IOException e) {
            throw writeFailure(path, e);
        }
    }

    @Override
    public void close() {
        try {
            log.close();
        } catch (IOException e) {
            throw writeFailure(path, e);
        }
    }

    private void index(CheckpointEntry entry, Extent extent) {
        Extent replaced = index.remove(entry.key());
        if (replaced != null) {
            liveBytes -= replaced.size();
        }
        if (entry.value() != null) {
            index.put(entry.key(), extent);
            liveBytes += extent.size();
        }
    }

    private void compact() throws IOException {
        CheckpointLog compacted = new CheckpointLog(draftOf(path), true);
        try (CheckpointLog old = log) {
            log = compacted;
            for (Map.Entry<String, Extent> live : index.entrySet()) {
                live.setValue(compacted.append(old.read(live.getValue())));
            }
            compacted.commit();
            publishDraft(path);
        }
    }

    private static Path draftOf(Path path) {
        return path.resolveSibling(path.getFileName() + ".new");
    }

    private static void publishDraft(Path path) throws IOException {
        Files.move(draftOf(path), path, StandardCopyOption.ATOMIC_MOVE);
        StateFolder.syncFolderOf(path);
    }

    private static TailraceException readFailure(Path path, IOException e) {
        if (e instanceof DamageException) {
            return new TailraceException(
                    "The checkpoint " + path + " is damaged: " + e.getMessage() + ". Restore it from a backup, or"
                            + " choose where to go on with 'tailrace checkpoint set'.",
                    e);
        }
        return new TailraceException("Cannot read the checkpoint " + path + ": " + e.getMessage() + ".", e);
    }

    private static TailraceException writeFailure(Path path, IOException e) {
        return new TailraceException(
                "Cannot store the checkpoint " + path + ": " + e.getMessage() + ". Check the disk's free space and"
                        + " the folder's permissions; the next run resumes from the last checkpoint that was stored.",
                e);
    }
}
