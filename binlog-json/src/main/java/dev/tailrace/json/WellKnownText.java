package dev.tailrace.json;

import dev.tailrace.domain.error.DecodeException;
import java.math.BigDecimal;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Turns a shape's well-known binary into a string such as {@code "POINT (1 2)"}, with every digit that it needs. */
final class WellKnownText {
    private static final int MAX_DEPTH = 200;

    /** In the order of their codes, from 1. */
    private enum Kind {
        POINT,
        LINESTRING,
        POLYGON,
        MULTIPOINT,
        MULTILINESTRING,
        MULTIPOLYGON,
        GEOMETRYCOLLECTION
    }

    private static final List<Kind> KINDS = List.of(Kind.values());

    private final JsonOutput out;
    private final ByteBuffer wkb;

    private WellKnownText(JsonOutput out, ByteBuffer wkb) {
        this.out = out;
        this.wkb = wkb;
    }

    /** A NOT NULL column that was given no value holds no bytes, which give the empty string. */
    static void write(JsonOutput out, ByteBuffer wkb) {
        out.raw('"');
        try {
            if (wkb.hasRemaining()) {
                new WellKnownText(out, wkb).shape(true, 0);
            }
        } catch (BufferUnderflowException e) {
            throw new DecodeException("The shape is damaged: it ends too soon.", e);
        }
        out.raw('"');
    }

    private void shape(boolean named, int depth) {
        if (depth > MAX_DEPTH) {
            throw new DecodeException("The shape is nested more than " + MAX_DEPTH + " deep. Use another format.");
        }
        wkb.order(wkb.get() == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        int code = wkb.getInt();
        if (code < 1 || code > KINDS.size()) {
            throw new DecodeException("The shape is damaged: no kind has the code " + code + ".");
        }
        Kind kind = KINDS.get(code - 1);
        if (named) {
            out.raw(kind.name());
            out.raw(' ');
        }
        switch (kind) {
            case POINT -> list(1, this::point);
            case LINESTRING -> line();
            case POLYGON -> list(count(), this::line);
            default -> list(count(), () -> shape(kind == Kind.GEOMETRYCOLLECTION, depth + 1));
        }
    }

    private void line() {
        list(count(), this::point);
    }

    private long count() {
        return Integer.toUnsignedLong(wkb.getInt());
    }

    private void list(long count, Runnable item) {
        for (long i = 0; i < count; i++) {
            out.raw(i == 0 ? "(" : ", ");
            item.run();
        }
        out.raw(count == 0 ? "EMPTY" : ")");
    }

    private void point() {
        coordinate(wkb.getDouble());
        out.raw(' ');
        coordinate(wkb.getDouble());
    }

    private void coordinate(double value) {
        String digits = JsonNumbers.spell(value);
        out.raw(
                Double.isFinite(value)
                        ? new BigDecimal(digits).stripTrailingZeros().toPlainString()
                        : digits);
    }
}
