package dev.tailrace.format.value;

import dev.tailrace.domain.bytes.LittleEndian;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.schema.definition.Labels;
import java.util.List;
import java.util.Optional;

/** Reads an ENUM or SET of which some labels are not known, and refuses the values that hold one of those. */
public final class UnrevealedLabels extends ValueReader {
    private final ValueReader known;

    private UnrevealedLabels(ValueReader known) {
        super(known.column);
        this.known = known;
    }

    static ValueReader guard(ValueReader reader) {
        return Labels.anyUnrevealed(reader.column.type()) ? new UnrevealedLabels(reader) : reader;
    }

    /** Why the value cannot be read, as a clause that follows "because". */
    public Optional<String> objection(byte[] bytes, int at, int length) {
        long value = LittleEndian.unsigned(bytes, at, length);
        List<String> labels = column.type().labels();
        for (int i = 0; i < labels.size(); i++) {
            boolean held = column.type().name() == TypeName.SET ? (value >>> i & 1) != 0 : value == i + 1;
            if (held && Labels.isUnrevealed(labels.get(i))) {
                return Optional.of("the catalogue does not tell whether the ? in the label \""
                        + Labels.asMasked(labels.get(i)) + "\" of " + column.name()
                        + " stands for an emoji, and no row was found that has it");
            }
        }
        return Optional.empty();
    }

    @Override
    public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
        objection(bytes, at, length).ifPresent(reason -> {
            throw new DecodeException("The value cannot be read, because " + reason + ".");
        });
        known.read(bytes, at, length, visitor);
    }
}
