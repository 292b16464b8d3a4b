package dev.tailrace.engine.condition;

/** The comparisons. */
enum Operator {
    EQUAL,
    NULL_SAFE_EQUAL,
    NOT_EQUAL,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST;

    /** @param order as {@link Comparable#compareTo} gives it */
    boolean holds(int order) {
        return switch (this) {
            case EQUAL, NULL_SAFE_EQUAL -> order == 0;
            case NOT_EQUAL -> order != 0;
            case LESS -> order < 0;
            case AT_MOST -> order <= 0;
            case GREATER -> order > 0;
            case AT_LEAST -> order >= 0;
        };
    }

    /** The one that says the same with its operands swapped. */
    Operator swapped() {
        return switch (this) {
            case LESS -> GREATER;
            case AT_MOST -> AT_LEAST;
            case GREATER -> LESS;
            case AT_LEAST -> AT_MOST;
            case EQUAL, NULL_SAFE_EQUAL, NOT_EQUAL -> this;
        };
    }

    boolean isEquality() {
        return swapped() == this;
    }
}
