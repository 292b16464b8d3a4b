package dev.tailrace.launcher.config;

import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.GtidSink;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.Start;
import dev.tailrace.engine.pipeline.Limits;
import dev.tailrace.engine.pipeline.RetryPolicy;
import dev.tailrace.engine.rules.Rules;
import java.nio.file.Path;
import java.util.function.Function;

/** One sink for one source, and all that its pipeline needs. */
public sealed interface SinkConfiguration {
    Binding binding();

    Sink sink();

    /** What its state is stored under. */
    default String name() {
        return binding().storedName();
    }

    /** What users call it. */
    default String label() {
        return binding().label();
    }

    /** Whether a running pipeline of the other can stand for this one. */
    default boolean isSameAs(SinkConfiguration other) {
        return binding().isSameAs(other.binding(), this instanceof Changes);
    }

    /** @param selection takes the spill folder, which exists only once the state folder is held */
    record Changes(
            Binding binding,
            String type,
            ChangeSink sink,
            ServerGroup servers,
            Function<Path, Selection> selection,
            Rules rules,
            Start start,
            Limits limits)
            implements SinkConfiguration {}

    record Gtids(Binding binding, String type, GtidSink sink, ServerSettings server, RetryPolicy reconnect)
            implements SinkConfiguration {}
}
