package dev.tailrace.json;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A field whose few values come again and again, such as a table's name. Each is encoded once, with the key. */
final class Constants {
    /** Well above the number of tables that share one struct in {@link ConnectJson}. */
    private static final int MAX_VALUES = 1 << 10;

    private final String key;
    private final Map<String, Fragment> members = new HashMap<>();
    private @Nullable String lastValue;
    private Fragment lastMember = new Fragment("");

    Constants(String field) {
        key = "," + JsonText.quote(field) + ":";
    }

    Fragment memberWith(String value) {
        if (!value.equals(lastValue)) {
            if (members.size() == MAX_VALUES) {
                members.clear();
            }
            lastMember = members.computeIfAbsent(value, text -> new Fragment(key + JsonText.quote(text)));
            lastValue = value;
        }
        return lastMember;
    }
}
