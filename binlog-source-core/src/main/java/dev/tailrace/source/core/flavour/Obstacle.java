package dev.tailrace.source.core.flavour;

/**
 * Why a logged transaction cannot be called committed yet.
 *
 * @param reason a sentence for the log
 * @param ending completes the sentence "The wait ends"
 * @param passes false if the transaction may be long committed, and the server has no answer that says so
 */
public record Obstacle(String reason, String ending, boolean passes) {
    public static final Obstacle COMMIT_UNDER_WAY = new Obstacle(
            "The server has logged a transaction and not yet committed it, as when it waits for a semi-synchronous replica or for its disk.",
            "with that commit",
            true);
}
