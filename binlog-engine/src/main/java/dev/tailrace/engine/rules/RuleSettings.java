package dev.tailrace.engine.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.ChangeSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Reads a sink's {@code rules} and {@code hash-key}. */
public final class RuleSettings {
    public static final String RULES = "rules";
    public static final String HASH_KEY = "hash-key";
    private static final Set<String> KEYS = Set.of(
            "table",
            "keep",
            "drop",
            "hash",
            "blank",
            "truncate",
            "where",
            "operations",
            "snapshot",
            "skip-unchanged",
            "key");

    private final Settings block;
    private Rule rule;

    private RuleSettings(Settings block) {
        this.block = block;
        String pattern = block.requiredText("table");
        rule = at(block, "table", () -> Rule.table(pattern));
    }

    /**
     * @param shared has rules for every sink, to which a sink's own add: replacing them would lift them unnoticed
     * @throws ConfigurationException from {@link Settings#invalid}
     */
    public static Rules read(Settings sinkBlock, Settings shared, ChangeSink sink) {
        List<Settings> blocks = new ArrayList<>(shared.blocks(RULES, KEYS));
        blocks.addAll(sinkBlock.blocks(RULES, KEYS));
        List<Rule> rules = new ArrayList<>();
        for (Settings block : blocks) {
            if (sink.mirror().isPresent() && block.keys().contains("key")) {
                throw block.invalid(
                        "key", "does not apply to a mirror, which finds rows by their table's own key. Remove it");
            }
            rules.add(new RuleSettings(block).read());
        }
        byte[] key = sinkBlock.text(HASH_KEY).map(text -> text.getBytes(UTF_8)).orElse(null);
        return rules.isEmpty() ? Rules.NONE : at(sinkBlock, RULES, () -> new Rules(rules, key, sink.needsKeys()));
    }

    private Rule read() {
        if (block.keys().size() == 1) {
            throw block.invalid(
                    "table", "has a rule that does nothing. Give it keep, drop, hash, blank, truncate or where");
        }
        columns("keep", Rule::keep);
        columns("drop", Rule::drop);
        columns("hash", Rule::hash);
        columns("blank", Rule::blank);
        columns("key", Rule::key);
        Settings lengths = block.block("truncate");
        for (String column : lengths.keys()) {
            int length = lengths.integer(column, 0, Integer.MAX_VALUE)
                    .orElseThrow(() -> lengths.invalid(column, "needs a length"))
                    .intValue();
            edit("truncate", () -> rule.truncate(column, length));
        }
        block.text("where").ifPresent(condition -> edit("where", () -> rule.where(condition)));
        block.texts("operations").ifPresent(names -> edit("operations", () -> rule.operations(names)));
        rule = block.flag("snapshot").orElse(true) ? rule : rule.withoutSnapshot();
        return block.flag("skip-unchanged").orElse(false) ? rule.skipUnchanged() : rule;
    }

    private void columns(String key, BiFunction<Rule, String[], Rule> setter) {
        block.texts(key).ifPresent(names -> edit(key, () -> setter.apply(rule, names.toArray(String[]::new))));
    }

    private void edit(String key, Supplier<Rule> edited) {
        rule = at(block, key, edited);
    }

    private static <T> T at(Settings block, String key, Supplier<T> value) {
        try {
            return value.get();
        } catch (ConfigurationException e) {
            throw block.invalid(key, "is wrong. " + e.getMessage());
        }
    }
}
