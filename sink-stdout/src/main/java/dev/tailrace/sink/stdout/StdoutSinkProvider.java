package dev.tailrace.sink.stdout;

import dev.tailrace.domain.output.StandardOutput;
import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.sink.SinkProvider;
import dev.tailrace.json.JsonFormat;
import java.util.Set;

/** Provides {@code type = stdout}. */
public final class StdoutSinkProvider implements SinkProvider {
    @Override
    public String type() {
        return "stdout";
    }

    @Override
    public Set<String> keys() {
        return JsonFormat.KEYS;
    }

    @Override
    public Sink create(String name, Settings settings) {
        return new StdoutSink(JsonFormat.from(settings), StandardOutput.ofProcess());
    }
}
