package dev.tailrace.domain.change;

/** What DDL does to the table or database of its event, for formats that name that. */
public enum DdlKind {
    TABLE_CREATE,
    TABLE_ALTER,
    TABLE_DROP,
    DATABASE_CREATE,
    DATABASE_ALTER,
    DATABASE_DROP,
    /** It is about a view, a routine or the like, or leaves no known table under the event's name. */
    OTHER;

    public static DdlKind of(StatementChange event) {
        SchemaChange change = event.schemaChange();
        if (event.type() != ChangeType.DDL || change == null) {
            return OTHER;
        }
        return switch (change.kind()) {
            case CREATE_TABLE, REPLACE_TABLE -> TABLE_CREATE;
            case DROP_TABLE -> TABLE_DROP;
            case CREATE_DATABASE, REPLACE_DATABASE -> DATABASE_CREATE;
            case ALTER_DATABASE -> DATABASE_ALTER;
            case DROP_DATABASE -> DATABASE_DROP;
            case ALTER_TABLE, RENAME_TABLE, TRUNCATE_TABLE, OTHER -> event.definition() == null ? OTHER : TABLE_ALTER;
        };
    }
}
