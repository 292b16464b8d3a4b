package dev.tailrace.launcher.proxysql;

import dev.tailrace.domain.error.ConfigurationException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A command line, read as GNU getopt reads it. picocli would refuse a password that looks like an option, repeat it in
 * the error, and take a quarter of the time that the feed has to start.
 */
final class Flags {
    private final Map<Flag, String> values = new EnumMap<>(Flag.class);

    private Flags() {}

    static Flags parse(List<String> arguments) {
        Flags flags = new Flags();
        Deque<String> rest = new ArrayDeque<>(arguments);
        while (!rest.isEmpty()) {
            String argument = rest.remove();
            if (argument.equals("--") && rest.isEmpty()) {
                break;
            }
            if (!argument.startsWith("-") || argument.equals("-") || argument.equals("--")) {
                // It is not repeated, because it may be part of a password.
                throw new ConfigurationException("Argument " + (arguments.size() - rest.size())
                        + " belongs to no option. Put quotes around a value that has spaces.");
            }
            if (argument.startsWith("--")) {
                flags.readLong(argument, rest);
            } else {
                flags.readShort(argument, rest);
            }
        }
        return flags;
    }

    private void readLong(String argument, Deque<String> rest) {
        String[] parts = argument.split("=", 2);
        Flag flag = named(parts[0]);
        if (parts.length == 2 && !flag.takesValue()) {
            throw new ConfigurationException(flag + " takes no value.");
        }
        values.put(flag, parts.length == 2 ? parts[1] : nextValue(flag, rest));
    }

    /** Letters may share a dash. The first that takes a value takes the rest of the argument, or else the next. */
    private void readShort(String argument, Deque<String> rest) {
        for (int at = 1; at < argument.length(); at++) {
            Flag flag = named("-" + argument.charAt(at));
            if (flag.takesValue() && at + 1 < argument.length()) {
                values.put(flag, argument.substring(at + 1));
                return;
            }
            values.put(flag, nextValue(flag, rest));
        }
    }

    private static String nextValue(Flag flag, Deque<String> rest) {
        if (flag.takesValue() && rest.isEmpty()) {
            throw new ConfigurationException(flag + " needs a value.");
        }
        return flag.takesValue() ? rest.remove() : "";
    }

    /** A long name may be cut short, as long as it stays unique. */
    private static Flag named(String name) {
        List<Flag> candidates = new ArrayList<>();
        for (Flag flag : Flag.values()) {
            if (flag.toString().equals(name)) {
                return flag;
            }
            if (name.length() > 2 && flag.toString().startsWith(name)) {
                candidates.add(flag);
            }
        }
        if (candidates.size() != 1) {
            throw new ConfigurationException(
                    name + (candidates.isEmpty() ? " is not an option." : " could be any of " + candidates + "."));
        }
        return candidates.get(0);
    }

    boolean has(Flag flag) {
        return values.containsKey(flag);
    }

    /** An empty value counts as none, as when a script passes a variable that is not set. */
    Optional<String> text(Flag flag) {
        String value = values.getOrDefault(flag, "");
        return value.isEmpty() ? Optional.empty() : Optional.of(value);
    }

    String required(Flag flag) {
        return text(flag).orElseThrow(() -> new ConfigurationException(flag + " is required."));
    }

    long number(Flag flag, long fallback, long min, long max) {
        String text = text(flag).orElse(Long.toString(fallback)).strip();
        if (!text.matches("-?\\d{1,18}") || Long.parseLong(text) < min || Long.parseLong(text) > max) {
            throw new ConfigurationException(flag + " must be a whole number from " + min + " to " + max + ".");
        }
        return Long.parseLong(text);
    }
}
