package dev.tailrace.launcher.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.settings.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;

/**
 * One block of a HOCON file, over its defaults. The two are not merged, so that an error names the user's own line.
 * Errors do not repeat values, which may be secrets.
 */
final class HoconSettings implements Settings {
    private final ConfigObject own;
    private final ConfigObject defaults;
    private final String prefix;
    private final String place;
    private final Path folder;
    private final SourceScope scope;

    private HoconSettings(
            ConfigObject own, ConfigObject defaults, String prefix, String place, Path folder, SourceScope scope) {
        this.scope = scope;
        this.own = own;
        this.defaults = defaults;
        this.prefix = prefix;
        this.place = place;
        this.folder = folder;
    }

    /** @param folder against which relative paths are resolved */
    static HoconSettings root(Config config, Path folder) {
        String place = HoconText.nameOf(config.origin());
        return new HoconSettings(config.root(), ConfigFactory.empty().root(), "", place, folder, SourceScope.SINGLE);
    }

    /** This block, with another's values where it has none. */
    HoconSettings over(HoconSettings fallback) {
        return new HoconSettings(own, fallback.own, prefix, place, folder, scope);
    }

    /** The defaults alone, if this block has a value of its own in place of theirs. Otherwise an empty block. */
    HoconSettings defaultsBehind(String key) {
        ConfigObject none = ConfigFactory.empty().root();
        return new HoconSettings(own.containsKey(key) ? defaults : none, none, "sink-defaults.", place, folder, scope);
    }

    /** This block, as the sink that is made for one source sees it. */
    HoconSettings within(SourceScope source) {
        return new HoconSettings(own, defaults, prefix, place, folder, source);
    }

    @Override
    public Optional<String> source() {
        return Optional.ofNullable(scope.name());
    }

    @Override
    public boolean hasSeveralSources() {
        return scope.oneOfSeveral();
    }

    @Override
    public String perSource(String name, String separator) {
        return scope.qualify(name, separator);
    }

    BlockContents contents(boolean withDefaults) {
        return new BlockContents(own.unwrapped(), withDefaults ? defaults.unwrapped() : Map.of(), folder);
    }

    /** The keys that the user wrote, in the order of the alphabet. */
    @Override
    public Set<String> keys() {
        return new TreeSet<>(own.keySet());
    }

    /** Whether the user gave the key a value, rather than leaving it to a default. */
    boolean isGiven(String key) {
        return own.get(key) != null && own.get(key).valueType() != ConfigValueType.NULL;
    }

    @Override
    public boolean isBlock(String key) {
        return holderOf(key).get(key) instanceof ConfigObject;
    }

    @Override
    public Optional<String> text(String key) {
        return read(key, Config::getString, "must be a string");
    }

    @Override
    public Optional<List<String>> texts(String key) {
        return holderOf(key).get(key) instanceof List
                ? read(key, Config::getStringList, "must be a list of strings")
                : text(key).map(List::of);
    }

    @Override
    public Optional<Boolean> flag(String key) {
        return read(key, Config::getBoolean, "must be true or false");
    }

    // Config.getLong would turn 3306.5 into 3306.
    @Override
    public Optional<Long> integer(String key, long min, long max) {
        String expected = "must be a whole number from " + min + " to " + max;
        Optional<Long> number =
                read(key, (config, path) -> Long.valueOf(config.getString(path).strip()), expected);
        if (number.isPresent() && (number.get() < min || number.get() > max)) {
            throw invalid(key, expected);
        }
        return number;
    }

    @Override
    public Optional<Long> bytes(String key) {
        return read(key, Config::getBytes, "must be a size such as 512 KiB or 16 MiB");
    }

    // HOCON reads a bare number as milliseconds, where most people mean seconds.
    @Override
    public Optional<Duration> duration(String key) {
        String expected = "must be a duration with its unit, such as 500 ms, 10 s or 5 m";
        Optional<Duration> duration = read(key, Config::getDuration, expected);
        if (duration.isPresent() && !duration.get().isZero()) {
            String text = requiredText(key).strip();
            if (duration.get().isNegative() || !Character.isLetter(text.charAt(text.length() - 1))) {
                throw invalid(key, expected);
            }
        }
        return duration;
    }

    @Override
    public Optional<Path> path(String key) {
        return read(key, (config, path) -> folder.resolve(config.getString(path)), "must be a path");
    }

    @Override
    public <E extends Enum<E>> Optional<E> choice(String key, Class<E> choices) {
        Optional<String> text = text(key);
        if (text.isEmpty()) {
            return Optional.empty();
        }
        List<String> names = new ArrayList<>();
        for (E choice : choices.getEnumConstants()) {
            if (spelling(choice.name()).equals(spelling(text.get()))) {
                return Optional.of(choice);
            }
            names.add(spelling(choice.name()));
        }
        throw invalid(key, "cannot be '" + text.get() + "'. Valid values: " + String.join(", ", names));
    }

    @Override
    public HoconSettings block(String key, Set<String> knownKeys) {
        return block(key).allowOnly(knownKeys);
    }

    @Override
    public HoconSettings block(String key) {
        if (isSet(own, key) && !isBlock(key)) {
            throw invalid(key, "must be a block in braces");
        }
        return new HoconSettings(
                child(own, key), child(defaults, key), prefix + key + ".", placeOf(key), folder, scope);
    }

    @Override
    public List<Settings> blocks(String key, Set<String> knownKeys) {
        List<Settings> blocks = new ArrayList<>();
        for (ConfigObject item : read(key, Config::getObjectList, "must be a list of blocks, as in [{ ... }, { ... }]")
                .orElse(List.of())) {
            String itemPrefix = prefix + key + "[" + blocks.size() + "].";
            String itemPlace = HoconText.placeOf(item.origin()).orElse(place);
            blocks.add(new HoconSettings(item, ConfigFactory.empty().root(), itemPrefix, itemPlace, folder, scope)
                    .allowOnly(knownKeys));
        }
        return blocks;
    }

    HoconSettings allowOnly(Set<String> knownKeys) {
        for (String key : keys()) {
            if (!knownKeys.contains(key)) {
                throw invalid(key, "is not a known key. Valid keys: " + String.join(", ", new TreeSet<>(knownKeys)));
            }
        }
        return this;
    }

    Duration positiveDuration(String key, Duration fallback) {
        Duration duration = duration(key).orElse(fallback);
        if (duration.toMillis() < 1 || duration.toDays() > 20) {
            throw invalid(key, "must be from 1 ms to 20 days");
        }
        return duration;
    }

    @Override
    public ConfigurationException invalid(String key, String problem) {
        return new ConfigurationException(
                placeOf(key) + ": " + prefix + key + " " + problem + (problem.endsWith(".") ? "" : "."));
    }

    private <T> Optional<T> read(String key, BiFunction<Config, String, T> getter, String expected) {
        ConfigObject holder = holderOf(key);
        try {
            return isSet(holder, key)
                    ? Optional.of(getter.apply(holder.toConfig(), ConfigUtil.joinPath(key)))
                    : Optional.empty();
        } catch (ConfigException | IllegalArgumentException e) {
            throw invalid(key, expected);
        }
    }

    private ConfigObject holderOf(String key) {
        return isSet(own, key) ? own : defaults;
    }

    /** The key's line, or else the block's. A value from the environment has none. */
    private String placeOf(String key) {
        ConfigValue value = holderOf(key).get(key);
        return value == null ? place : HoconText.placeOf(value.origin()).orElse(place);
    }

    private static boolean isSet(ConfigObject block, String key) {
        ConfigValue value = block.get(key);
        return value != null && value.valueType() != ConfigValueType.NULL;
    }

    private static ConfigObject child(ConfigObject block, String key) {
        return block.get(key) instanceof ConfigObject child
                ? child
                : ConfigFactory.empty().root();
    }

    private static String spelling(String name) {
        return name.toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
