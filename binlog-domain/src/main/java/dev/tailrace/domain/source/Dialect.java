package dev.tailrace.domain.source;

import java.util.Set;

/** A server's version, and what its flavour says of that version. Code that is shared asks for a trait by name. */
public record Dialect(ServerVersion version, Set<Trait> traits) {
    public boolean has(Trait trait) {
        return traits.contains(trait);
    }
}
