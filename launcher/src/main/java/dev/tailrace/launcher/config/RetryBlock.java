package dev.tailrace.launcher.config;

import dev.tailrace.engine.pipeline.RetryPolicy;
import java.util.Set;

/** Reads a {@code retry} or {@code reconnect} block. */
final class RetryBlock {
    private RetryBlock() {}

    static RetryPolicy read(HoconSettings parent, String key, RetryPolicy defaults) {
        HoconSettings block = parent.block(key, Set.of("max-retries", "max-delay"));
        return new RetryPolicy(
                block.integer("max-retries", 0, Integer.MAX_VALUE).orElse(defaults.maxRetries()),
                block.positiveDuration("max-delay", defaults.maxDelay()));
    }
}
