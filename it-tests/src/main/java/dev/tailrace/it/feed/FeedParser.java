package dev.tailrace.it.feed;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the lines of one connection, and refuses all that some version of ProxySQL would misread. It shares no code
 * with the product.
 */
public final class FeedParser {
    private static final String DOMAIN = "0|[1-9]\\d{0,9}";
    private static final String NUMBER = "[1-9]\\d{0,18}";
    private static final Pattern ENTRY = Pattern.compile(
            "([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|" + DOMAIN + "):(" + NUMBER + ")-(" + NUMBER + ")");
    private static final Pattern UPDATE =
            Pattern.compile("I(?:[13]=([0-9a-f]{32}|" + DOMAIN + "):|[24]=)(" + NUMBER + ")(?:-(" + NUMBER + "))?");

    private final boolean ranges;
    private final TreeMap<String, TreeMap<Long, Long>> intervals = new TreeMap<>();
    private @Nullable String currentId;

    /** @param ranges whether this stands for ProxySQL 3.0.8 or later, which is then to get nothing but ranges */
    public FeedParser(boolean ranges) {
        this.ranges = ranges;
    }

    /** The set that the server itself prints, in the form of {@link #set}. Tagged GTIDs are left out. */
    public static String setOf(String serverText) {
        FeedParser parser = new FeedParser(false);
        for (String entry : serverText.split(",")) {
            String[] fields = entry.strip().split(":");
            if (fields.length == 1) {
                String[] gtid = fields[0].split("-");
                parser.add(gtid[0], "1", gtid[2]);
            }
            for (int i = 1; i < fields.length && Character.isDigit(fields[i].charAt(0)); i++) {
                String[] ends = fields[i].split("-");
                parser.add(fields[0], ends[0], ends[ends.length - 1]);
            }
        }
        return parser.set();
    }

    public void accept(String line) {
        if (intervals.isEmpty()) {
            require(line.startsWith("ST="), line);
            for (String text : line.substring(3).split(",", -1)) {
                Matcher entry = ENTRY.matcher(text);
                require(entry.matches(), text);
                add(entry.group(1), entry.group(2), entry.group(3));
            }
            return;
        }
        Matcher update = UPDATE.matcher(line);
        require(line.length() < 80 && update.matches(), line);
        require(ranges == (line.charAt(1) >= '3') && (ranges || update.group(3) == null), line);
        currentId = update.group(1) == null ? currentId : update.group(1);
        require(currentId != null, line);
        add(requireNonNull(currentId), update.group(2), Objects.requireNonNullElse(update.group(3), update.group(2)));
    }

    private void add(String id, String firstText, String lastText) {
        long first = Long.parseLong(firstText);
        long last = Long.parseLong(lastText);
        require(first <= last, firstText + "-" + lastText);
        TreeMap<Long, Long> known = intervals.computeIfAbsent(id.replace("-", ""), unused -> new TreeMap<>());
        for (var other = known.floorEntry(last + 1);
                other != null && other.getValue() >= first - 1;
                other = known.floorEntry(last + 1)) {
            first = Math.min(first, other.getKey());
            last = Math.max(last, other.getValue());
            known.remove(other.getKey());
        }
        known.put(first, last);
    }

    private static void require(boolean holds, String text) {
        if (!holds) {
            throw new AssertionError("Some ProxySQL would misread: " + text);
        }
    }

    /** How many GTIDs have been announced. */
    public long count() {
        return intervals.values().stream()
                .flatMap(known -> known.entrySet().stream())
                .mapToLong(interval -> interval.getValue() - interval.getKey() + 1)
                .sum();
    }

    /** All that has been announced, in a form that is equal for equal sets. */
    public String set() {
        return intervals.toString();
    }
}
