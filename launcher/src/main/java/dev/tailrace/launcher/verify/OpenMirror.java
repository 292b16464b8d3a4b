package dev.tailrace.launcher.verify;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.sink.MirrorReader;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.engine.verify.MirroredSource;
import dev.tailrace.launcher.config.SinkConfiguration;
import java.nio.file.Path;
import java.time.Duration;

/** One of a sink's pipelines, with its mirror connected for reading. */
public record OpenMirror(SinkConfiguration.Changes sink, MirroredSource mirrored) implements AutoCloseable {
    public static OpenMirror of(SinkConfiguration configured, Path temporaryFolder, Duration patience) {
        if (configured instanceof SinkConfiguration.Changes sink && sink.sink() instanceof CheckpointingSink keeper) {
            Selection selection = sink.selection().apply(temporaryFolder);
            MirrorReader reader = keeper.openReader().orElse(null);
            if (reader != null) {
                return new OpenMirror(
                        sink,
                        new MirroredSource(Sources.load(), sink.servers(), selection, sink.rules(), reader, patience));
            }
        }
        throw new ConfigurationException("The sink " + configured.label()
                + " is no mirror that can be read back. Name one of the type postgres, mysql or tarantool.");
    }

    @Override
    public void close() {
        mirrored.reader().close();
    }
}
