package dev.tailrace.benchmarks.gtid;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Sets of so many UUIDs, with so many intervals each. Written {@code 1000x100}. */
record Shape(int uuids, int intervals) {
    private static final long FIRST = 1_000_000;
    private static final long STRIDE = 100;

    static Shape parse(String text) {
        if (!text.matches("[1-9]\\d{0,5}x[1-9]\\d{0,5}")) {
            throw new IllegalArgumentException("expected UUIDSxINTERVALS, such as 1000x100");
        }
        String[] parts = text.split("x");
        return new Shape(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
    }

    /** In the order that a server prints them. */
    List<UUID> servers() {
        Random random = new Random(1);
        return Stream.generate(() -> new UUID(random.nextLong(), random.nextLong()))
                .limit(uuids)
                .sorted(Comparator.comparing(UUID::toString))
                .toList();
    }

    String set() {
        return text(0, 50);
    }

    /** A set that covers the second half of each interval, and goes on past it. */
    String overlapping() {
        return text(25, 75);
    }

    String subset() {
        return text(10, 40);
    }

    /** A GTID from the middle of the set. */
    String member() {
        return servers().get(uuids / 2) + ":" + (FIRST + intervals / 2 * STRIDE);
    }

    /** The number that follows each server's last. */
    long next() {
        return FIRST + (intervals - 1) * STRIDE + 51;
    }

    private String text(int from, int to) {
        String numbers = LongStream.range(0, intervals)
                .map(i -> FIRST + i * STRIDE)
                .mapToObj(start -> ":" + (start + from) + "-" + (start + to))
                .collect(Collectors.joining());
        return servers().stream().map(uuid -> uuid + numbers).collect(Collectors.joining(","));
    }

    @Override
    public String toString() {
        return uuids + "x" + intervals;
    }
}
