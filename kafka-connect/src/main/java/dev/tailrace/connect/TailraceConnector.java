package dev.tailrace.connect;

import dev.tailrace.connect.checkpoint.CheckpointEdit;
import dev.tailrace.connect.checkpoint.CheckpointTopic;
import dev.tailrace.connect.config.ConnectorSettings;
import dev.tailrace.connect.config.Keys;
import dev.tailrace.connect.config.Validation;
import dev.tailrace.domain.error.TailraceException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.source.ExactlyOnceSupport;
import org.apache.kafka.connect.source.SourceConnector;

/** Follows one group of servers. A binlog is one ordered stream, so there is one task, whatever {@code tasks.max}. */
public final class TailraceConnector extends SourceConnector {
    static final String VERSION =
            Objects.requireNonNullElse(TailraceConnector.class.getPackage().getImplementationVersion(), "unknown");

    private Map<String, String> properties = Map.of();

    @Override
    public String version() {
        return VERSION;
    }

    @Override
    public ConfigDef config() {
        return Keys.definition();
    }

    @Override
    public Config validate(Map<String, String> given) {
        return Validation.of(given);
    }

    @Override
    public void start(Map<String, String> given) {
        properties = new HashMap<>(given);
    }

    @Override
    public Class<? extends Task> taskClass() {
        return TailraceTask.class;
    }

    @Override
    public List<Map<String, String>> taskConfigs(int maxTasks) {
        return List.of(properties);
    }

    @Override
    public ExactlyOnceSupport exactlyOnceSupport(Map<String, String> given) {
        return ExactlyOnceSupport.SUPPORTED;
    }

    @Override
    public boolean alterOffsets(Map<String, String> given, Map<Map<String, ?>, Map<String, ?>> offsets) {
        try {
            Optional<CheckpointEdit> edit = OffsetRequests.toEdit(offsets);
            edit.ifPresent(wanted -> wanted.applyTo(new CheckpointTopic(new ConnectorSettings(given).checkpoint())));
            return edit.isPresent();
        } catch (TailraceException e) {
            throw TailraceTask.explain(e);
        }
    }

    @Override
    public void stop() {}
}
