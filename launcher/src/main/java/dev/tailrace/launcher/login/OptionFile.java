package dev.tailrace.launcher.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.error.ConfigurationException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The client options of a file such as {@code ~/.my.cnf}, read as the servers' own clients do. The last one wins. */
final class OptionFile {
    private static final Set<String> GROUPS =
            Set.of("client", "client-server", "client-mariadb", "mysql", "mariadb-client", "tailrace");
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_DEPTH = 10;
    private static final int MAX_FILES = 1000;
    private static final Pattern DIRECTIVE = Pattern.compile("!(include|includedir)\\s+(.+)");
    private static final String ESCAPES = "btnrs\\\"'";
    private static final String ESCAPED = "\b\t\n\r \\\"'";

    /**
     * @param name in lower case, with hyphens, and without {@code loose-}
     * @param value null if there is no equals sign
     * @param place the file and line
     */
    record Entry(String name, @Nullable String value, String place) {
        ConfigurationException refused(String problem) {
            return new ConfigurationException(place + ": " + name + " " + problem + ".");
        }

        @Override
        public String toString() {
            return name; // The value may be a password.
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private int files;

    private OptionFile() {}

    /** In order. Errors never quote a line, which may hold a password. */
    static List<Entry> read(Path file) {
        OptionFile options = new OptionFile();
        options.read(file, 0);
        return options.entries;
    }

    private void read(Path file, int depth) {
        if (depth > MAX_DEPTH || ++files > MAX_FILES) {
            throw new ConfigurationException("Includes are nested more than " + MAX_DEPTH + " deep at " + file
                    + ", or name more than " + MAX_FILES + " files. Does it include itself?");
        }
        String group = null;
        int number = 0;
        for (String raw : text(file).lines().toList()) {
            String place = file + ", line " + ++number;
            String line = raw.strip();
            if (line.isEmpty() || line.startsWith("#") || line.startsWith(";")) {
                continue;
            }
            if (line.startsWith("!")) {
                include(file, line, place, depth);
            } else if (line.startsWith("[") && line.contains("]")) {
                group = line.substring(1, line.indexOf(']')).strip().toLowerCase(Locale.ROOT);
            } else if (group == null || line.startsWith("[")) {
                throw new ConfigurationException(place + ": expected the name of a group, such as [client].");
            } else if (GROUPS.contains(group)) {
                entries.add(entry(withoutComment(line), place));
            }
        }
    }

    /** The clients pass over a file that is not there. */
    private void include(Path from, String line, String place, int depth) {
        Matcher directive = DIRECTIVE.matcher(line);
        if (!directive.matches()) {
            throw new ConfigurationException(place + ": expected !include FILE or !includedir FOLDER.");
        }
        Path target = from.resolveSibling(path(directive.group(2)));
        if (directive.group(1).equals("include")) {
            if (Files.exists(target)) {
                read(target, depth + 1);
            }
            return;
        }
        try (Stream<Path> listed = Files.list(target)) {
            listed.filter(file -> file.toString().endsWith(".cnf")).sorted().forEach(file -> read(file, depth + 1));
        } catch (IOException e) {
            throw new ConfigurationException(place + ": cannot list the folder " + target + ".", e);
        }
    }

    /** With {@code ~/} for the home folder, which Java's own property would not take from HOME. */
    static Path path(String text) {
        String home = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        return text.startsWith("~/") ? Path.of(home, text.substring(2)) : Path.of(text);
    }

    private static String text(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            String text = bytes.length > MAX_BYTES ? "\0" : new String(bytes, UTF_8);
            if (text.contains("\0")) {
                throw new ConfigurationException(file + " is not an option file: save it as UTF-8, in at most 1 MB.");
            }
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (IOException e) {
            throw new ConfigurationException(
                    "Cannot read " + file
                            + (Files.exists(file) ? ". Check its permissions." : ": there is no such file."),
                    e);
        }
    }

    private static String withoutComment(String line) {
        char quote = 0;
        boolean escaped = false;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if ((c == '\'' || c == '"') && !escaped) {
                quote = quote == 0 ? c : quote == c ? 0 : quote;
            } else if (c == '#' && quote == 0) {
                return line.substring(0, i);
            }
            escaped = quote != 0 && c == '\\' && !escaped;
        }
        return line;
    }

    private static Entry entry(String line, String place) {
        int equals = line.indexOf('=');
        String name = (equals < 0 ? line : line.substring(0, equals))
                .strip()
                .toLowerCase(Locale.ROOT)
                .replace('_', '-')
                .replaceFirst("^loose-", "");
        return new Entry(
                name,
                equals < 0
                        ? null
                        : unescaped(unquoted(line.substring(equals + 1).strip())),
                place);
    }

    private static String unquoted(String value) {
        boolean quoted = value.length() > 1
                && (value.startsWith("\"") || value.startsWith("'"))
                && value.charAt(value.length() - 1) == value.charAt(0);
        return quoted ? value.substring(1, value.length() - 1) : value;
    }

    /** A backslash before any other character stays, as in a Windows path. */
    private static String unescaped(String value) {
        StringBuilder text = new StringBuilder();
        int at = 0;
        while (at < value.length()) {
            int escape =
                    value.charAt(at) == '\\' && at + 1 < value.length() ? ESCAPES.indexOf(value.charAt(at + 1)) : -1;
            text.append(escape < 0 ? value.charAt(at) : ESCAPED.charAt(escape));
            at += escape < 0 ? 1 : 2;
        }
        return text.toString();
    }
}
