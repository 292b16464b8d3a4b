package dev.tailrace.connect.record;

import dev.tailrace.connect.record.RecordOptions.PartialImages;
import dev.tailrace.connect.record.RecordOptions.UnfitValues;
import dev.tailrace.json.debezium.Shape;
import dev.tailrace.json.debezium.Target;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fits Debezium's messages to the connector's options on their way to another target, so that structs and ready JSON
 * cannot come to differ: names suit Avro, columns may become arrays, and what a field cannot hold is let in or refused.
 */
final class FittedTarget<S> implements Target<FittedTarget.Prepared<S>> {
    /** An envelope begins with {@code before} and {@code after}. */
    private static final int ROWS = 2;

    record Prepared<S>(S inner, boolean envelope) {}

    private final Target<S> target;
    private final RecordOptions.Naming naming;
    private final PartialImages partialImages;
    private final UnfitValues unfitValues;

    private boolean inEnvelope;
    private boolean inRow;
    private int depth;
    private boolean refusedValue;

    /** Whether the next field is a row's column that goes in an array. */
    private boolean wrapping;

    FittedTarget(Target<S> target, RecordOptions options, UnfitValues unfitValues) {
        this.target = target;
        this.naming = options.naming();
        this.partialImages = options.partialImages();
        this.unfitValues = unfitValues;
    }

    /** Whether the last message had a value that only {@link UnfitValues#STRING} lets in. */
    boolean refusedValue() {
        return refusedValue;
    }

    @Override
    public Prepared<S> prepare(Shape shape) {
        boolean envelope = shape.name() != null && shape.name().endsWith(".Envelope");
        Shape wrapped = envelope && partialImages == PartialImages.ARRAY ? withColumnsInArrays(shape) : shape;
        return new Prepared<>(target.prepare(AvroNames.fit(wrapped, naming)), envelope);
    }

    private static Shape withColumnsInArrays(Shape envelope) {
        List<Shape.Field> fields = new ArrayList<>(envelope.fields());
        Shape row = fields.get(0).shape();
        Shape wrapped = row.withStructure(
                row.name(),
                row.fields().stream()
                        .map(column ->
                                new Shape.Field(column.name(), column.shape().array()))
                        .toList(),
                List.of());
        for (int i = 0; i < ROWS; i++) {
            fields.set(i, new Shape.Field(fields.get(i).name(), wrapped));
        }
        return envelope.withStructure(envelope.name(), fields, List.of());
    }

    @Override
    public void begin(Prepared<S> prepared) {
        inEnvelope = prepared.envelope;
        refusedValue = false;
        moveTo(0);
        target.begin(prepared.inner);
    }

    @Override
    public void open(int field) {
        if (depth == 0) {
            inRow = inEnvelope && field < ROWS;
        }
        target.open(enter(field));
        moveTo(depth + 1);
    }

    @Override
    public void close() {
        target.close();
        moveTo(depth - 1);
        leave();
    }

    @Override
    public boolean putOutlier(int field, @Nullable Object value) {
        if (value != null) {
            refusedValue = unfitValues == UnfitValues.STOP;
            return !refusedValue && target.putOutlier(field, value.toString());
        }
        if (wrapping) {
            enter(field);
            leave();
            return true;
        }
        return partialImages == PartialImages.OMIT && atColumn() && target.putOutlier(field, null);
    }

    @Override
    public void putNull(int field) {
        target.putNull(enter(field));
        leave();
    }

    @Override
    public void putBoolean(int field, boolean value) {
        target.putBoolean(enter(field), value);
        leave();
    }

    @Override
    public void putInteger(int field, long value) {
        target.putInteger(enter(field), value);
        leave();
    }

    @Override
    public void putFloat(int field, float value) {
        target.putFloat(enter(field), value);
        leave();
    }

    @Override
    public void putDouble(int field, double value) {
        target.putDouble(enter(field), value);
        leave();
    }

    @Override
    public void putDecimal(int field, long unscaled, int scale) {
        target.putDecimal(enter(field), unscaled, scale);
        leave();
    }

    @Override
    public void putWideDecimal(int field, byte[] ascii, int offset, int length) {
        target.putWideDecimal(enter(field), ascii, offset, length);
        leave();
    }

    @Override
    public void putDecimalText(int field, long unscaled, int scale) {
        target.putDecimalText(enter(field), unscaled, scale);
        leave();
    }

    @Override
    public void putText(int field, String text) {
        target.putText(enter(field), text);
        leave();
    }

    @Override
    public void putText(int field, byte[] utf8, int offset, int length) {
        target.putText(enter(field), utf8, offset, length);
        leave();
    }

    @Override
    public void putConstant(int field, String text) {
        target.putConstant(enter(field), text);
        leave();
    }

    @Override
    public void putBytes(int field, byte[] bytes, int offset, int length) {
        target.putBytes(enter(field), bytes, offset, length);
        leave();
    }

    private void moveTo(int newDepth) {
        depth = newDepth;
        wrapping = partialImages == PartialImages.ARRAY && atColumn();
    }

    private boolean atColumn() {
        return inRow && depth == 1;
    }

    /** Returns the value's place in the target's open struct or array. */
    private int enter(int field) {
        if (!wrapping) {
            return field;
        }
        target.open(field);
        return 0;
    }

    private void leave() {
        if (wrapping) {
            target.close();
        }
    }
}
