package dev.tailrace.engine.condition;

/** What a condition says of one image of a row. Only {@link #TRUE} selects the row. */
public enum Truth {
    TRUE,
    FALSE,
    /** SQL's unknown. Also where a column that the image lacks could make the answer FALSE or NULL, but never TRUE. */
    NULL,
    /** The image lacks a column on which it depends whether the answer is TRUE. */
    UNDECIDED
}
