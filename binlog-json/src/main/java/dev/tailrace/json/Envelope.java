package dev.tailrace.json;

import dev.tailrace.domain.change.ChangeEvent;
import org.jspecify.annotations.Nullable;

/** One format's JSON for an event. It may be asked for the same event twice. */
interface Envelope {
    /** The end of an event's object, with the {@code source} field if the source has a name. */
    static Fragment ending(@Nullable String source) {
        return new Fragment(source == null ? "}" : ",\"source\":" + JsonText.quote(source) + "}");
    }

    default boolean includes(ChangeEvent event) {
        return true;
    }

    void write(ChangeEvent event);
}
