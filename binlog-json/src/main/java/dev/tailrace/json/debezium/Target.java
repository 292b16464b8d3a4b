package dev.tailrace.json.debezium;

import dev.tailrace.domain.row.Utf8;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Receives one message at a time: {@link #begin}, the values in the order of their fields, then {@link #close}. A
 * {@code field} is a place in the open struct's {@link Shape#fields}, or in the open array. A message that fails is
 * left unfinished. Arrays belong to the caller, so copy what you keep.
 *
 * @param <S> what the target makes of a {@link Shape}
 */
public interface Target<S> {
    /** Called once for each shape, not for each message. */
    S prepare(Shape shape);

    void begin(S prepared);

    /** Starts the struct or array that is this field's value. */
    void open(int field);

    /** Ends the innermost struct or array, or else the message. */
    void close();

    void putNull(int field);

    void putBoolean(int field, boolean value);

    /** For INT8, INT16, INT32 and INT64. The value fits the field. */
    void putInteger(int field, long value);

    void putFloat(int field, float value);

    void putDouble(int field, double value);

    /** For Connect's logical type Decimal, at the field's scale. */
    void putDecimal(int field, long unscaled, int scale);

    /** The same, for one of up to 65 digits that is spelled as in {@code -0.50}. */
    void putWideDecimal(int field, byte[] ascii, int offset, int length);

    /** For a STRING that holds a decimal's digits. */
    default void putDecimalText(int field, long unscaled, int scale) {
        putText(field, BigDecimal.valueOf(unscaled, scale).toPlainString());
    }

    void putText(int field, String text);

    default void putText(int field, byte[] utf8, int offset, int length) {
        putText(field, Utf8.decode(utf8, offset, length));
    }

    /** Short text that this field has again and again. */
    default void putConstant(int field, String text) {
        putText(field, text);
    }

    void putBytes(int field, byte[] bytes, int offset, int length);

    /**
     * Offers what the field's type cannot hold: a {@code String}, a {@code Number}, or null for a value that the log
     * lacks. A target whose schema would not say so must refuse, and the message then fails with the remedy.
     */
    default boolean putOutlier(int field, @Nullable Object value) {
        return false;
    }
}
