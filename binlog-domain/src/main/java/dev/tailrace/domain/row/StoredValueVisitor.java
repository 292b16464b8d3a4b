package dev.tailrace.domain.row;

import dev.tailrace.domain.table.Column;

/**
 * Takes three kinds of value as the server stored them, because their text would not always store the same again. A row
 * that cannot tell, such as one seen through rules, makes the usual calls.
 */
public interface StoredValueVisitor extends ValueVisitor {
    /** Text in its column's character set, whose bytes differ in UTF-8. Some characters have several codes, or none. */
    void visitStoredText(Column column, byte[] bytes, int offset, int length);

    /** What a lenient server stores in an ENUM for a value that is no label. It reads like an empty label. */
    void visitEnumError(Column column);

    /** A MySQL JSON document that holds decimals, times or long doubles, as the SQL in ASCII that builds it. */
    void visitJsonExpression(Column column, String sql);
}
