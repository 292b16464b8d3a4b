package dev.tailrace.sink.tarantool;

import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.sink.SinkProvider;
import java.util.Set;

/** Provides {@code type = tarantool}. */
public final class TarantoolSinkProvider implements SinkProvider {
    @Override
    public String type() {
        return "tarantool";
    }

    @Override
    public Set<String> keys() {
        return Set.of(
                "host",
                "port",
                "user",
                "password",
                "timeout",
                "position-space",
                "position-key",
                "time-zone",
                "mappings",
                "spaces");
    }

    @Override
    public Sink create(String name, Settings settings) {
        return new TarantoolSink(TarantoolSettings.from(name, settings));
    }
}
