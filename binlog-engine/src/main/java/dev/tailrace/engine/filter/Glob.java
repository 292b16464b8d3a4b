package dev.tailrace.engine.filter;

import dev.tailrace.domain.table.MatchCase;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A name with wildcards, kept as the literal pieces between them. */
record Glob(List<String> pieces, MatchCase matchCase) {
    /** The globs in a text that joins them with dots. */
    static List<Glob> parseDotted(String text) {
        List<Glob> globs = new ArrayList<>();
        List<String> pieces = new ArrayList<>();
        StringBuilder piece = new StringBuilder();
        for (int i = 0; i <= text.length(); i++) {
            char next = i < text.length() ? text.charAt(i) : '.';
            if (next == '.' || next == '*') {
                pieces.add(piece.toString());
                piece.setLength(0);
            } else {
                piece.append(next == '\\' && i + 1 < text.length() ? text.charAt(++i) : next);
            }
            if (next == '.') {
                globs.add(new Glob(List.copyOf(pieces), MatchCase.FALSE));
                pieces.clear();
            }
        }
        return globs;
    }

    Glob with(MatchCase other) {
        return new Glob(pieces, other);
    }

    boolean matches(String name) {
        String head = pieces.get(0);
        if (isLiteral()) {
            return name.length() == head.length() && has(name, 0, head);
        }
        String tail = pieces.get(pieces.size() - 1);
        int at = head.length();
        int end = name.length() - tail.length();
        for (int i = 1; i < pieces.size() - 1; i++) {
            while (at <= end && !has(name, at, pieces.get(i))) {
                at++;
            }
            at += pieces.get(i).length();
        }
        return at <= end && has(name, 0, head) && has(name, end, tail);
    }

    boolean isLiteral() {
        return pieces.size() == 1;
    }

    /** The one name that matches, or null if there is a wildcard. */
    @Nullable
    String literal() {
        return isLiteral() ? pieces.get(0) : null;
    }

    /** A name that only those globs match which match all that this one does. No name can hold the filler. */
    String sample() {
        return String.join("\0", pieces);
    }

    boolean isEmpty() {
        return isLiteral() && pieces.get(0).isEmpty();
    }

    boolean matchesEverything() {
        return matches("");
    }

    private boolean has(String name, int at, String piece) {
        return name.regionMatches(true, at, piece, 0, piece.length())
                && (matchCase == MatchCase.FALSE
                        || matchCase.compare(name.substring(at, at + piece.length()), piece) == 0);
    }
}
