package dev.tailrace.sql.undo;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an undo cannot take back. Like cases are counted together, so memory does not grow with the rows. */
final class Gaps {
    private static final class Tally {
        final String first;
        long count;

        Tally(String first) {
            this.first = first;
        }
    }

    private final Map<String, @Nullable Tally> gaps = new LinkedHashMap<>();

    void add(String sentence) {
        gaps.putIfAbsent(sentence, null);
    }

    void count(String sentence, Transaction transaction) {
        requireNonNull(gaps.computeIfAbsent(sentence, any -> new Tally(transaction.id()))).count++;
    }

    List<String> sentences() {
        List<String> sentences = new ArrayList<>();
        gaps.forEach((sentence, tally) -> {
            if (tally == null) {
                sentences.add(sentence);
            } else {
                String times = tally.count == 1
                        ? "Once, in "
                        : String.format(Locale.ROOT, "%,d times, first in ", tally.count);
                sentences.add(sentence + " " + times + tally.first + ".");
            }
        });
        return sentences;
    }
}
