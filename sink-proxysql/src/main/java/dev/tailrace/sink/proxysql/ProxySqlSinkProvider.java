package dev.tailrace.sink.proxysql;

import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.sink.SinkProvider;
import java.time.Duration;
import java.util.Set;

/** {@code type = proxysql}. */
public final class ProxySqlSinkProvider implements SinkProvider {
    private static final long DEFAULT_MAX_UNSENT_BYTES = 2 << 20;

    @Override
    public String type() {
        return "proxysql";
    }

    @Override
    public Set<String> keys() {
        return Set.of("listen", "interval", "ranges", "max-unsent-bytes");
    }

    @Override
    public Sink create(String name, Settings settings) {
        Duration interval = settings.duration("interval").orElse(Duration.ZERO);
        if (interval.compareTo(Duration.ofHours(1)) > 0) {
            throw settings.invalid("interval", "must be at most an hour");
        }
        long maxUnsentBytes = settings.bytes("max-unsent-bytes").orElse(DEFAULT_MAX_UNSENT_BYTES);
        if (maxUnsentBytes < 1) {
            throw settings.invalid("max-unsent-bytes", "must be above 0");
        }
        // Ranges are off unless asked for, because ProxySQL before 3.0.8 loses them without a word.
        boolean ranges = settings.flag("ranges").orElse(false);
        if (ranges && interval.isZero()) {
            throw settings.invalid("ranges", "needs an interval above 0, such as 100 ms");
        }
        return new ProxySqlSink(
                new FeedSettings(name, ListenAddress.read(settings, "listen"), interval, ranges, maxUnsentBytes));
    }
}
