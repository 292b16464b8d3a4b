package dev.tailrace.format.event;

/** The type codes that the shared reading loop knows. Each flavour handles its own. */
public final class EventType {
    public static final int QUERY = 2;
    public static final int STOP = 3;
    public static final int ROTATE = 4;
    public static final int INTVAR = 5;
    public static final int APPEND_BLOCK = 9;
    public static final int DELETE_FILE = 11;
    public static final int RAND = 13;
    public static final int USER_VAR = 14;
    public static final int FORMAT_DESCRIPTION = 15;
    public static final int XID = 16;
    public static final int BEGIN_LOAD_QUERY = 17;
    public static final int EXECUTE_LOAD_QUERY = 18;
    public static final int TABLE_MAP = 19;
    public static final int WRITE_ROWS_V1 = 23;
    public static final int UPDATE_ROWS_V1 = 24;
    public static final int DELETE_ROWS_V1 = 25;
    public static final int INCIDENT = 26;
    public static final int HEARTBEAT = 27;
    public static final int ROWS_QUERY = 29;
    public static final int WRITE_ROWS = 30;
    public static final int UPDATE_ROWS = 31;
    public static final int DELETE_ROWS = 32;
    public static final int XA_PREPARE = 38;
    public static final int PARTIAL_UPDATE_ROWS = 39;

    private EventType() {}

    public static boolean holdsRows(int type) {
        return (type >= WRITE_ROWS_V1 && type <= DELETE_ROWS_V1)
                || (type >= WRITE_ROWS && type <= DELETE_ROWS)
                || type == PARTIAL_UPDATE_ROWS;
    }

    public static boolean holdsStatement(int type) {
        return type == QUERY || type == EXECUTE_LOAD_QUERY;
    }

    /** Whether it gives the text or the context of the change that follows. */
    public static boolean leadsToChange(int type) {
        return switch (type) {
            case ROWS_QUERY, INTVAR, RAND, USER_VAR, BEGIN_LOAD_QUERY, APPEND_BLOCK -> true;
            default -> false;
        };
    }

    /** As {@code SHOW BINLOG EVENTS} has it. */
    public static String nameOf(int type) {
        return switch (type) {
            case QUERY -> "Query";
            case STOP -> "Stop";
            case ROTATE -> "Rotate";
            case INTVAR -> "Intvar";
            case APPEND_BLOCK -> "Append_block";
            case DELETE_FILE -> "Delete_file";
            case RAND -> "RAND";
            case USER_VAR -> "User var";
            case FORMAT_DESCRIPTION -> "Format_desc";
            case XID -> "Xid";
            case BEGIN_LOAD_QUERY -> "Begin_load_query";
            case EXECUTE_LOAD_QUERY -> "Execute_load_query";
            case TABLE_MAP -> "Table_map";
            case WRITE_ROWS_V1 -> "Write_rows_v1";
            case UPDATE_ROWS_V1 -> "Update_rows_v1";
            case DELETE_ROWS_V1 -> "Delete_rows_v1";
            case INCIDENT -> "Incident";
            case ROWS_QUERY -> "Rows_query";
            case WRITE_ROWS -> "Write_rows";
            case UPDATE_ROWS -> "Update_rows";
            case DELETE_ROWS -> "Delete_rows";
            case XA_PREPARE -> "XA_prepare";
            case PARTIAL_UPDATE_ROWS -> "Update_rows_partial";
            default -> "Type_" + type;
        };
    }
}
