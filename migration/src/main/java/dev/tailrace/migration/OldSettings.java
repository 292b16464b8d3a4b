package dev.tailrace.migration;

import dev.tailrace.domain.error.ConfigurationException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Another tool's keys. It notes which have been read, so that none is passed over unseen. A bad value is a fault. */
public final class OldSettings {
    /** That of Connect's providers, of Quarkus or of a shell. */
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{.*}");

    private static final Pattern ENVIRONMENT = Pattern.compile("\\$\\{(?:env:)?([A-Z_][A-Z0-9_]*)}");

    private final Map<String, String> given = new TreeMap<>();
    private final Set<String> read = new HashSet<>();
    private final Translation translation;

    public OldSettings(Map<String, String> given, Translation translation) {
        this.given.putAll(given);
        this.given.values().removeIf(Objects::isNull);
        this.translation = translation;
    }

    public boolean has(String key) {
        return given.containsKey(key);
    }

    public boolean hasRead(String key) {
        return read.contains(key);
    }

    /** Of a key's names, from the newest, the first that has a value; or else the first. */
    public String spelling(String... names) {
        read.addAll(List.of(names));
        return List.of(names).stream()
                .filter(name -> !given.getOrDefault(name, "").isBlank())
                .findFirst()
                .orElse(names[0]);
    }

    /** Empty if it is missing or blank. */
    public Optional<String> text(String key) {
        read.add(key);
        return Optional.ofNullable(given.get(key)).map(String::strip).filter(text -> !text.isEmpty());
    }

    /** For text that must be understood now. */
    public Optional<String> literal(String key) {
        Optional<String> text = text(key);
        if (text.filter(OldSettings::hasPlaceholder).isPresent()) {
            translation.fault(key, "It has a placeholder. Put the value in its place.");
            return Optional.empty();
        }
        return text;
    }

    /** The text, or a variable if it has a placeholder. */
    public Optional<Object> value(String key, String variable) {
        return text(key).map(text -> hasPlaceholder(text) ? variable(key, variable) : text);
    }

    public Optional<Variable> secret(String key, String variable) {
        read.add(key);
        return given.getOrDefault(key, "").isEmpty() ? Optional.empty() : Optional.of(variable(key, variable));
    }

    private Variable variable(String key, String name) {
        String text = given.getOrDefault(key, "");
        Matcher environment = ENVIRONMENT.matcher(text.strip());
        return new Variable(environment.matches() ? environment.group(1) : name, "the value of " + key, text);
    }

    public Optional<Long> number(String key, long least, long most) {
        Optional<String> text = literal(key);
        Optional<Long> number = text.filter(digits -> digits.matches("-?\\d{1,18}"))
                .map(Long::valueOf)
                .filter(value -> value >= least && value <= most);
        if (text.isPresent() && number.isEmpty()) {
            translation.fault(key, "It must be a whole number from " + least + " to " + most + ".");
        }
        return number;
    }

    public Optional<Boolean> flag(String key) {
        return choice(key, Map.of("true", true, "false", false));
    }

    /** @param choices by the old tool's words, in lower case */
    public <T> Optional<T> choice(String key, Map<String, T> choices) {
        Optional<String> text = literal(key);
        Optional<T> chosen = text.map(word -> choices.get(word.toLowerCase(Locale.ROOT)));
        if (text.isPresent() && chosen.isEmpty()) {
            translation.fault(
                    key, "Only these can be carried over: " + String.join(", ", new TreeSet<>(choices.keySet())) + ".");
        }
        return chosen;
    }

    /** Whether it has a value, and that is not the usual one. */
    public boolean differs(String key, String usual) {
        return text(key).filter(text -> !text.equalsIgnoreCase(usual)).isPresent();
    }

    /** The keys that match and have not been read. They now count as read. */
    public List<String> take(String regex) {
        Pattern pattern = Pattern.compile(regex, Pattern.DOTALL);
        List<String> keys = given.keySet().stream()
                .filter(key -> !read.contains(key) && pattern.matcher(key).matches())
                .toList();
        read.addAll(keys);
        return keys;
    }

    /** The same, without the keys whose value is blank. */
    public List<String> takeGiven(String regex) {
        return take(regex).stream().filter(key -> text(key).isPresent()).toList();
    }

    /** A {@link ConfigurationException} of the step becomes a fault of the key. */
    public void attempt(String key, Runnable step) {
        try {
            step.run();
        } catch (ConfigurationException e) {
            translation.fault(key, String.valueOf(e.getMessage()));
        }
    }

    private static boolean hasPlaceholder(String text) {
        return PLACEHOLDER.matcher(text).find();
    }
}
