package dev.tailrace.launcher.migrate;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.settings.ConfigurationImport;
import dev.tailrace.migration.debezium.DebeziumImport;
import dev.tailrace.migration.debezium.DebeziumOffset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Provides {@code tailrace import debezium}. The position is the path of a file that has Debezium's offset. */
public final class FromDebezium implements ConfigurationImport {

    @Override
    public String tool() {
        return "debezium";
    }

    @Override
    public String translate(Path file, @Nullable String position) {
        if (position != null && !Files.isReadable(Path.of(position))) {
            throw new ConfigurationException(
                    "--offset must name a file that has Debezium's offset, and " + position + " cannot be read.");
        }
        DebeziumImport debezium = new DebeziumImport(ConnectorFile.read(new OldFile(file)));
        // Without a prefix the translation has a fault, which says more.
        DebeziumOffset offset = position == null
                ? null
                : debezium.topicPrefix()
                        .map(prefix ->
                                OffsetFile.read(new OldFile(Path.of(position)), prefix, debezium.connectorName()))
                        .orElse(null);
        return PrintedConfiguration.of(debezium.translate(offset), "Debezium", file);
    }
}
