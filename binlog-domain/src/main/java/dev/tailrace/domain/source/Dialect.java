package dev.tailrace.domain.source;

import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A server's version, and what its flavour says of that version. Code that is shared asks for a trait by name.
 *
 * @param extensions no part of its identity, so that what was prepared for a table outlasts a connection
 */
public record Dialect(ServerVersion version, Set<Trait> traits, Extensions extensions) {
    public Dialect(ServerVersion version, Set<Trait> traits) {
        this(version, traits, Extensions.NONE);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public Dialect with(Extensions others) {
        return new Dialect(version, traits, others);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Dialect that && version.equals(that.version) && traits.equals(that.traits);
    }

    @Override
    public int hashCode() {
        return Objects.hash(version, traits);
    }
}
