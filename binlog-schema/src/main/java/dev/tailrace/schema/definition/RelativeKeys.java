package dev.tailrace.schema.definition;

import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.TableName;
import java.util.List;

/**
 * Foreign keys without what they repeat of their own table's name, so that tables which differ only in name share one
 * definition. The parent's database is empty if it is the child's, and so is its table if it is the child itself. A name
 * such as {@code orders_ibfk_1} loses the table's, which the server too replaces when the table is renamed.
 */
public final class RelativeKeys {
    private static final String INFIX = "_ibfk_";
    /** No name holds a NUL. */
    private static final String GENERATED = "\0";

    private RelativeKeys() {}

    public static ForeignKey relativize(ForeignKey key, TableName child) {
        String prefix = child.table() + INFIX;
        TableName parent = key.parent();
        if (parent.database().equals(child.database())) {
            parent = new TableName("", parent.equals(child) ? "" : parent.table());
        }
        return key.named(key.name().startsWith(prefix) ? GENERATED + key.name().substring(prefix.length()) : key.name())
                .referringTo(parent, key.parentColumns());
    }

    public static ForeignKey resolve(ForeignKey key, TableName child) {
        return key.named(fullName(key, child)).referringTo(parentOf(key, child), key.parentColumns());
    }

    public static TableName parentOf(ForeignKey key, TableName child) {
        TableName parent = key.parent();
        if (!parent.database().isEmpty()) {
            return parent;
        }
        return parent.table().isEmpty() ? child : new TableName(child.database(), parent.table());
    }

    public static String fullName(ForeignKey key, TableName child) {
        return isGenerated(key) ? child.table() + INFIX + key.name().substring(GENERATED.length()) : key.name();
    }

    public static boolean isGenerated(ForeignKey key) {
        return key.name().startsWith(GENERATED);
    }

    /** The name that the server gives the next key: one more than the highest number. Empty if that is not known. */
    public static String nextName(List<ForeignKey> keys) {
        int highest = 0;
        for (ForeignKey key : keys) {
            String number = isGenerated(key) ? key.name().substring(GENERATED.length()) : "1";
            if (key.name().isEmpty() || !number.matches("[1-9][0-9]{0,8}")) {
                return "";
            }
            highest = isGenerated(key) ? Math.max(highest, Integer.parseInt(number)) : highest;
        }
        return GENERATED + (highest + 1);
    }
}
