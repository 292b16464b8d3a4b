package dev.tailrace.engine.condition;

import dev.tailrace.domain.error.ConfigurationException;

/** One side of a comparison. */
sealed interface Operand {
    /** Its index in the condition's text. */
    int start();

    default ConfigurationException refused(String reason) {
        return ConditionTokens.errorAt(start(), reason);
    }

    record Name(String text, int start) implements Operand {}

    /** @param text a string without its quotes and escapes, or the digits of any other kind */
    record Literal(Kind kind, String text, int start) implements Operand {
        enum Kind {
            NULL,
            /** Without an exponent. TRUE and FALSE are 1 and 0. */
            NUMBER,
            NUMBER_WITH_EXPONENT,
            STRING,
            HEX,
            BITS
        }

        boolean isNull() {
            return kind == Kind.NULL;
        }
    }
}
