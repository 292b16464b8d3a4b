package dev.tailrace.sink.http;

import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.sink.SinkProvider;
import dev.tailrace.json.DeadLetterFile;
import dev.tailrace.json.JsonFormat;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Provides {@code type = http}. */
public final class HttpSinkProvider implements SinkProvider {
    @Override
    public String type() {
        return "http";
    }

    @Override
    public Set<String> keys() {
        Set<String> keys = new HashSet<>(JsonFormat.KEYS);
        keys.addAll(List.of(
                "url",
                "proxy",
                "headers",
                "signing-secret",
                "ca",
                "certificate",
                "key",
                "connect-timeout",
                "timeout",
                "body",
                "gzip",
                "max-body-size",
                "max-body-events",
                "parallel-requests",
                DeadLetterFile.KEY,
                Refusals.LIMIT_KEY));
        return keys;
    }

    @Override
    public Sink create(String name, Settings settings) {
        return new HttpSink(name, settings);
    }
}
