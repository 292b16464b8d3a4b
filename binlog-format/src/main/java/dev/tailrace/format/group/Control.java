package dev.tailrace.format.group;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.event.QueryEvent;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The statements that steer a transaction. The server writes these itself, so their spelling is fixed. */
public enum Control {
    BEGIN("BEGIN"),
    COMMIT("COMMIT"),
    ROLLBACK("ROLLBACK"),
    SAVEPOINT("SAVEPOINT "),
    ROLLBACK_TO("ROLLBACK TO "),
    XA_START("XA START "),
    XA_END("XA END "),
    XA_COMMIT("XA COMMIT "),
    XA_ROLLBACK("XA ROLLBACK ");

    private static final Control[] ALL = values();

    @SuppressWarnings("ImmutableEnumChecker") // Never written.
    private final byte[] verb;

    private final boolean takesOperand;

    Control(String verb) {
        this.verb = verb.getBytes(US_ASCII);
        this.takesOperand = verb.endsWith(" ");
    }

    /** Null for any other statement or event. */
    public static @Nullable Control of(Event event) {
        if (event.type() != EventType.QUERY) {
            return null;
        }
        ByteReader text = QueryEvent.text(event);
        for (Control control : ALL) {
            if (control.spells(text)) {
                return control;
            }
        }
        return null;
    }

    /** The savepoint or XA transaction that the statement names. */
    public String operand(Event event) {
        ByteReader text = QueryEvent.text(event);
        text.skip(verb.length);
        return text.utf8(text.remaining());
    }

    private boolean spells(ByteReader text) {
        boolean fits = takesOperand ? text.remaining() > verb.length : text.remaining() == verb.length;
        return fits
                && Arrays.equals(text.array(), text.position(), text.position() + verb.length, verb, 0, verb.length);
    }
}
