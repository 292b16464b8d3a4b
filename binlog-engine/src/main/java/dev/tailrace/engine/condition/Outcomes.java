package dev.tailrace.engine.condition;

/**
 * SQL's three truth values as bits, so that an int is a set of them. A whole image gives one outcome. A partial image
 * gives all those that the missing values could lead to.
 */
final class Outcomes {
    static final int FALSE = 1;
    static final int NULL = 2;
    static final int TRUE = 4;
    static final int ANY = FALSE | NULL | TRUE;

    private Outcomes() {}

    static int of(boolean holds) {
        return holds ? TRUE : FALSE;
    }

    static int not(int outcomes) {
        return (outcomes & NULL) | (outcomes & FALSE) << 2 | (outcomes & TRUE) >> 2;
    }

    static int and(int left, int right) {
        boolean neitherMustBeFalse = left != FALSE && right != FALSE;
        return (left & right & TRUE) | ((left | right) & (neitherMustBeFalse ? FALSE | NULL : FALSE));
    }

    static int or(int left, int right) {
        return not(and(not(left), not(right)));
    }

    static Truth truth(int outcomes) {
        return switch (outcomes) {
            case TRUE -> Truth.TRUE;
            case FALSE -> Truth.FALSE;
            case NULL, NULL | FALSE -> Truth.NULL;
            default -> Truth.UNDECIDED;
        };
    }
}
