package dev.tailrace.it.broker;

import java.util.Map;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/** Refuses small segments, as Confluent Cloud does. */
public final class HostedTopicPolicy implements CreateTopicPolicy {
    private static final long LEAST_SEGMENT = 52_428_800;

    @Override
    public void validate(RequestMetadata topic) {
        String segment = topic.configs().get("segment.bytes");
        if (segment != null && Long.parseLong(segment) < LEAST_SEGMENT) {
            throw new PolicyViolationException("segment.bytes must be at least " + LEAST_SEGMENT);
        }
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
}
