package dev.tailrace.sink.tarantool.replicator;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.settings.ConfigurationImport;
import dev.tailrace.sink.tarantool.link.Connection;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.msgpack.value.Value;

/**
 * Provides {@code tailrace import replicatord}. It reads the replicator's position from Tarantool, and writes nothing.
 */
public final class ReplicatorImport implements ConfigurationImport {
    private static final String LOOKUP = """
            local id, key = ...
            local space = box.space[id] or error('There is no space ' .. id .. ', which binlog_pos_space names', 0)
            local tuple = space:get(key)
            return tuple and tuple:totable() or {}
            """;

    @Override
    public String tool() {
        return "replicatord";
    }

    @Override
    public String translate(Path file, @Nullable String position) {
        if (position != null) {
            throw new ConfigurationException("The replicator's position is read from Tarantool. Remove --position.");
        }
        ReplicatorFile replicator = new ReplicatorFile(file);
        return replicator.translate(ZoneId.systemDefault(), () -> position(replicator));
    }

    private static Optional<FilePosition> position(ReplicatorFile replicator) {
        long space = replicator.positionSpace();
        long key = replicator.positionKey();
        List<Value> tuple;
        try (Connection connection = Connection.open(replicator.server())) {
            tuple = connection
                    .eval(
                            LOOKUP,
                            packer -> packer.packArrayHeader(2).packLong(space).packLong(key))
                    .get(0)
                    .asArrayValue()
                    .list();
        }
        if (tuple.isEmpty()) {
            return Optional.empty();
        } else if (tuple.size() != 3
                || !tuple.get(1).isStringValue()
                || !tuple.get(2).isIntegerValue()
                || tuple.get(2).asIntegerValue().toLong() < 0) {
            throw new TailraceException("The tuple " + key + " of the space " + space + " is not [key, file, offset]."
                    + " Check binlog_pos_space and binlog_pos_key, or delete the tuple to load the tables afresh.");
        }
        String file = tuple.get(1).toString();
        long offset = Math.max(tuple.get(2).asIntegerValue().asLong(), FilePosition.FIRST_EVENT);
        return file.isEmpty() ? Optional.empty() : Optional.of(new FilePosition(file, offset));
    }
}
