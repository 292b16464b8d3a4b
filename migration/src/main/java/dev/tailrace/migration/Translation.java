package dev.tailrace.migration;

import dev.tailrace.migration.Remark.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Our settings for another tool's, under the keys of the configuration file. A value is text, a number, a flag, a
 * duration, a {@link Variable}, or a list or map of plain values.
 */
public final class Translation {
    /** @param origin a comment on where it comes from, or empty */
    public record Setting(Object value, String origin) {}

    private final Map<String, Setting> source = new LinkedHashMap<>();
    private final Map<String, Setting> sink = new LinkedHashMap<>();
    private final Map<String, Map<String, Object>> rules = new LinkedHashMap<>();
    private final List<Remark> remarks = new ArrayList<>();

    public void source(String key, Object value, String origin) {
        source.put(key, new Setting(value, origin));
    }

    public void sink(String key, Object value, String origin) {
        sink.put(key, new Setting(value, origin));
    }

    /** The one rule for a table pattern, to add to. */
    public Map<String, Object> rule(String table) {
        return rules.computeIfAbsent(table, any -> new LinkedHashMap<>(Map.of("table", table)));
    }

    /** Adds a column to one of a rule's lists. */
    @SuppressWarnings("unchecked") // Only this method fills those keys.
    public void addToRule(String table, String key, String column) {
        ((List<String>) rule(table).computeIfAbsent(key, any -> new ArrayList<String>())).add(column);
    }

    @SuppressWarnings("unchecked") // Only this method fills that key.
    public void truncate(String table, String column, int length) {
        ((Map<String, Integer>) rule(table).computeIfAbsent("truncate", any -> new LinkedHashMap<String, Integer>()))
                .merge(column, length, Math::min);
    }

    public void fault(String key, String text) {
        remark(Kind.FAULT, key, text);
    }

    public void missing(String key, String text) {
        remark(Kind.MISSING, key, text);
    }

    public void changed(String key, String text) {
        remark(Kind.CHANGED, key, text);
    }

    public void unneeded(String key) {
        remark(Kind.UNNEEDED, key, "");
    }

    private void remark(Kind kind, String key, String text) {
        remarks.add(new Remark(kind, key, text));
    }

    public Map<String, Setting> source() {
        return source;
    }

    public Map<String, Setting> sink() {
        return sink;
    }

    public Collection<Map<String, Object>> rules() {
        return rules.values();
    }

    public boolean isFaultless(String... keys) {
        return remarks(Kind.FAULT).stream().noneMatch(fault -> List.of(keys).contains(fault.key()));
    }

    public List<Remark> remarks(Kind... kinds) {
        return remarks.stream()
                .filter(remark -> List.of(kinds).contains(remark.kind()))
                .distinct()
                .toList();
    }
}
