package dev.tailrace.domain.position;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A UUID and a tag, under which MySQL numbers transactions. Ordered as the server prints them. */
record TaggedUuid(UUID uuid, String tag) implements Comparable<TaggedUuid> {
    static final String TAG_FORM = "up to 32 letters, digits and underscores, not starting with a digit";
    private static final int MAX_TAG_LENGTH = 32;

    /** Whether this is a tag in lower case, or empty. */
    static boolean isTag(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!((c >= 'a' && c <= 'z') || c == '_' || (i > 0 && c >= '0' && c <= '9'))) {
                return false;
            }
        }
        return text.length() <= MAX_TAG_LENGTH;
    }

    // Written out because a record's own equals and hashCode are linked at their first call, which slows the start.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TaggedUuid origin && uuid.equals(origin.uuid) && tag.equals(origin.tag);
    }

    @Override
    public int hashCode() {
        return 31 * uuid.hashCode() + tag.hashCode();
    }

    @Override
    public int compareTo(TaggedUuid other) {
        return compareTo(other.uuid, other.tag);
    }

    /** Not {@link UUID#compareTo}, which takes the halves for signed numbers. */
    int compareTo(UUID otherUuid, String otherTag) {
        int order = Long.compareUnsigned(uuid.getMostSignificantBits(), otherUuid.getMostSignificantBits());
        if (order == 0) {
            order = Long.compareUnsigned(uuid.getLeastSignificantBits(), otherUuid.getLeastSignificantBits());
        }
        return order != 0 || tag.equals(otherTag) ? order : tag.compareTo(otherTag);
    }
}
