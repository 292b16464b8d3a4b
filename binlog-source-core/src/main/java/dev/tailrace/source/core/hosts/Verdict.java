package dev.tailrace.source.core.hosts;

/** What to do about the followed server. */
public sealed interface Verdict {
    record Stay() implements Verdict {}

    /** @param reason a clause about the followed server */
    record Leave(String address, String reason) implements Verdict {}

    /** No other host will do. */
    record Stalled(String reason) implements Verdict {}
}
