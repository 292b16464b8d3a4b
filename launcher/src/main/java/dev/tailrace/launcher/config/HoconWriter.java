package dev.tailrace.launcher.config;

import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValueFactory;
import dev.tailrace.launcher.terminal.Printable;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Writes a commented configuration in the order of the calls, which the library's own renderer would not keep. A key is
 * a path such as {@code tls.mode}. The library quotes keys and values, so users' text stays text.
 */
public final class HoconWriter {
    private static final int COMMENT_WIDTH = 110;

    private final StringBuilder text = new StringBuilder();
    private int depth;

    /** It is wrapped, and nothing in it can end the comment. */
    public HoconWriter comment(String words) {
        Printable.wrapped(words, COMMENT_WIDTH).forEach(line -> line("# " + line));
        return this;
    }

    /** @param value a string, a number or a boolean, or a list or map of those */
    public HoconWriter set(String key, Object value) {
        if (value instanceof List<?> list
                && list.size() > 1
                && rendered(list).length() > COMMENT_WIDTH - key.length()) {
            line(path(key) + " = [");
            list.forEach(item -> line("  " + rendered(item)));
            return line("]");
        }
        return line(path(key) + " = " + rendered(value));
    }

    /** The value is the text of a file, whose path may be relative to the configuration's folder. */
    public HoconWriter setFromFile(String key, String file) {
        return line(path(key) + " = ${file." + ConfigUtil.quoteString(file) + "}");
    }

    /** The value is that of an environment variable. */
    public HoconWriter setFromVariable(String key, String name) {
        return line(path(key) + " = ${" + ConfigUtil.joinPath(name) + "}");
    }

    public HoconWriter open(String key) {
        line(path(key) + " {");
        depth++;
        return this;
    }

    public HoconWriter close() {
        depth--;
        return line("}");
    }

    public HoconWriter blankLine() {
        text.append('\n');
        return this;
    }

    private HoconWriter line(String line) {
        text.append("  ".repeat(depth)).append(line).append('\n');
        return this;
    }

    private static String path(String key) {
        return ConfigUtil.joinPath(ConfigUtil.splitPath(key));
    }

    private static String rendered(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> ConfigUtil.joinPath(entry.getKey().toString()) + " = " + rendered(entry.getValue()))
                    .collect(Collectors.joining(", ", "{ ", " }"));
        }
        return value instanceof List<?> list
                ? list.stream().map(HoconWriter::rendered).collect(Collectors.joining(", ", "[", "]"))
                : ConfigValueFactory.fromAnyRef(value).render(ConfigRenderOptions.concise());
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
