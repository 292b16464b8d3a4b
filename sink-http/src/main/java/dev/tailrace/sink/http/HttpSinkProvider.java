package dev.tailrace.sink.http;

import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.sink.SinkProvider;
import dev.tailrace.json.JsonFormat;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Provides {@code type = http}. */
public final class HttpSinkProvider implements SinkProvider {
    /** What a stock nginx accepts. */
    private static final long DEFAULT_MAX_BODY_SIZE = 1 << 20;

    @Override
    public String type() {
        return "http";
    }

    @Override
    public Set<String> keys() {
        Set<String> keys = new HashSet<>(JsonFormat.KEYS);
        keys.addAll(List.of("url", "headers", "ca", "connect-timeout", "timeout", "max-body-size"));
        return keys;
    }

    @Override
    public Sink create(String name, Settings settings) {
        long maxBodySize = settings.bytes("max-body-size").orElse(DEFAULT_MAX_BODY_SIZE);
        if (maxBodySize < 1 || maxBodySize > 1 << 30) {
            throw settings.invalid("max-body-size", "must be from 1 byte to 1 GiB");
        }
        return new HttpSink(new Endpoint(HttpSettings.from(settings)), JsonFormat.from(settings), (int) maxBodySize);
    }
}
