package dev.tailrace.launcher.terminal;

import java.util.List;
import java.util.regex.Pattern;

/** Keeps users' text from steering a terminal, starting a line, or hiding or reordering what is around it. */
public final class Printable {
    private static final int JOINER = 0x200D;
    private static final int NON_JOINER = 0x200C;

    private Printable() {}

    public static String of(String text) {
        int at = 0;
        while (at < text.length() && isPlainLatin(text.charAt(at))) {
            at++;
        }
        if (at == text.length()) {
            return text;
        }
        StringBuilder out = new StringBuilder(text.length()).append(text, 0, at);
        while (at < text.length()) {
            int c = text.codePointAt(at);
            at += Character.charCount(c);
            switch (c) {
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> {
                    if (isHidden(c)) {
                        out.append("\\u{").append(Integer.toHexString(c)).append('}');
                    } else {
                        out.appendCodePoint(c);
                    }
                }
            }
        }
        return out.toString();
    }

    /** In lines of at most this width, unless one word is longer. */
    public static List<String> wrapped(String text, int width) {
        return Pattern.compile("(.{1," + width + "}|\\S+)(?: |$)")
                .matcher(of(text))
                .results()
                .map(line -> line.group(1))
                .toList();
    }

    private static boolean isPlainLatin(char c) {
        return (c >= ' ' && c <= '~') || (c >= 'À' && c <= 'ÿ');
    }

    /** The joiners are part of emoji and of Persian words. */
    private static boolean isHidden(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL, Character.SURROGATE, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                true;
            case Character.FORMAT -> c != JOINER && c != NON_JOINER;
            default -> false;
        };
    }
}
