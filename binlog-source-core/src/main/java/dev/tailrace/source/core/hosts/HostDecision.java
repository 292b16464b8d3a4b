package dev.tailrace.source.core.hosts;

/** What to do about the followed server. */
public sealed interface HostDecision {
    record Stay() implements HostDecision {}

    /** @param reason a clause about the followed server */
    record Leave(String address, String reason) implements HostDecision {}

    /** No other host will do. */
    record Stalled(String reason) implements HostDecision {}
}
