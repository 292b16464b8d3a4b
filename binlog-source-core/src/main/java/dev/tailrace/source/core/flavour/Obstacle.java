package dev.tailrace.source.core.flavour;

/**
 * Why a logged transaction cannot be called committed yet.
 *
 * @param explanation for the log: the reason, and what ends the wait
 * @param passes false if the transaction may be long committed, and the server has no answer that says so
 */
public record Obstacle(String explanation, boolean passes) {
    public static final Obstacle COMMIT_UNDER_WAY = new Obstacle(
            "The server has logged a transaction and not yet committed it, as when it waits for a semi-synchronous"
                    + " replica or for its disk. The wait ends with that commit.",
            true);
}
