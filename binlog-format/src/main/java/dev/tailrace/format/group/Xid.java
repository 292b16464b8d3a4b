package dev.tailrace.format.group;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import java.util.HexFormat;

/**
 * Names an XA transaction. The format id is left out, as the servers ignore it when they compare.
 *
 * @param text the global and branch parts as the log spells them: {@code X'6b',X''}
 */
public record Xid(String text) {
    /** From what follows the verb in an XA statement. */
    static Xid ofStatement(String operand) {
        int format = operand.lastIndexOf(',');
        if (format < 0) {
            throw new DecodeException("The event is damaged: an XA statement names no transaction.");
        }
        return new Xid(operand.substring(0, format));
    }

    /** From an XA_PREPARE event, after its one-phase flag. */
    static Xid read(ByteReader body) {
        body.skip(Integer.BYTES);
        long globalLength = body.uint32();
        long branchLength = body.uint32();
        HexFormat hex = HexFormat.of();
        return new Xid("X'" + hex.formatHex(body.bytes(globalLength)) + "',X'" + hex.formatHex(body.bytes(branchLength))
                + "'");
    }

    @Override
    public String toString() {
        return text;
    }
}
