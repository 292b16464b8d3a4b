package dev.tailrace.connect;

import static java.util.Objects.requireNonNull;

import dev.tailrace.connect.checkpoint.CheckpointEdit;
import dev.tailrace.connect.checkpoint.Offset;
import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.Start;
import dev.tailrace.engine.checkpoint.ChosenStart;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Reads what an operator sends to Connect's offsets endpoint. A request has a partition of its own, so that it leaves
 * the stream's offset as it is.
 */
final class OffsetRequests {
    private static final String FORMS = "Send one of {\"partition\": {\"request\": \"start\"}, \"offset\": {\"value\":"
            + " \"gtid 0-1-42\"}}, the same with \"skip\" and a transaction, or with \"snapshot\" and table patterns.";

    private OffsetRequests() {}

    /**
     * Empty for the removal of requests alone. That may be a reset of a connector that never wrote a record, but also
     * someone tidying up, who must not lose the checkpoint.
     *
     * @throws ConfigurationException with the forms that are understood
     */
    static Optional<CheckpointEdit> toEdit(Map<Map<String, ?>, Map<String, ?>> offsets) {
        CheckpointEdit edit = new CheckpointEdit();
        if (offsets.values().stream().allMatch(Objects::isNull)) {
            edit.clear();
            return offsets.isEmpty() || offsets.containsKey(Offset.PARTITION) ? Optional.of(edit) : Optional.empty();
        }
        offsets.forEach((partition, offset) -> {
            if (partition == null
                    || offset == null
                    || !(partition.get("request") instanceof String request)
                    || !(offset.get("value") instanceof String value)) {
                throw new ConfigurationException(
                        "An offset only points into the checkpoint, so it cannot be set. " + FORMS);
            }
            try {
                add(edit, request, value.strip());
            } catch (IllegalArgumentException e) {
                throw new ConfigurationException(requireNonNull(e.getMessage()), e);
            }
        });
        return Optional.of(edit);
    }

    private static void add(CheckpointEdit edit, String request, String value) {
        switch (request) {
            case "start" -> {
                edit.clear();
                edit.put(ChosenStart.toEntry(Start.parse(value)));
            }
            case "skip" -> edit.put(Skip.parse(value).toEntry());
            case "snapshot" -> edit.requestSnapshot(List.of(value.split(",", -1)));
            default -> throw new ConfigurationException("There is no request '" + request + "'. " + FORMS);
        }
    }
}
