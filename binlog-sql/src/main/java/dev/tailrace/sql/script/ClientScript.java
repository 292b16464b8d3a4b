package dev.tailrace.sql.script;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.sql.SqlBuffer;
import dev.tailrace.sql.mysql.MySqlLiterals;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * Writes statements and comments so that the command-line client passes them on as they are. The client looks for its
 * own commands and for the delimiter, in its own character set, and versions differ on what a backslash means in a name.
 * Literals are ASCII without backslashes, so only names and DDL need care. For one thread.
 */
public final class ClientScript {
    private static final int FLUSH_SIZE = 64 << 10;
    private static final byte[] END = ";\n".getBytes(US_ASCII);

    /** What it takes to get a text past the client. */
    public enum Care {
        NONE,
        /** In GBK or Shift JIS, the end of a character in UTF-8 would swallow the quote after it. */
        CHARSET,
        /** The statement goes in a literal, and is prepared from that. */
        LITERAL;

        public static Care forNames(String names) {
            if (names.chars().anyMatch(each -> each == '\\' || Character.isISOControl(each))) {
                return LITERAL;
            }
            return names.chars().allMatch(each -> each < 0x80) ? NONE : CHARSET;
        }
    }

    private final OutputStream out;
    private final SqlBuffer buffer = new SqlBuffer();
    private boolean toldCharset;
    private int statementStart;
    private Care care = Care.NONE;

    public ClientScript(OutputStream out) {
        this.out = out;
    }

    /** The statement is appended to the buffer, without a delimiter, and then comes {@link #end}. */
    public SqlBuffer begin(Care needed) {
        if (needed == Care.CHARSET && !toldCharset) {
            toldCharset = true;
            buffer.put("/*!\\C utf8mb4 */;\n");
        }
        care = needed;
        statementStart = buffer.length();
        return buffer;
    }

    public void end() {
        if (care == Care.LITERAL) {
            byte[] statement = Arrays.copyOfRange(buffer.array(), statementStart, buffer.length());
            buffer.cutTo(statementStart);
            buffer.put("SET @sql = _utf8mb4 X'").putHex(statement, 0, statement.length);
            buffer.put("'; PREPARE tailrace FROM @sql; EXECUTE tailrace");
        }
        buffer.put(END);
        if (buffer.length() >= FLUSH_SIZE) {
            flush();
        }
    }

    /** @param sql with no text of the user's outside literals and quoted names */
    public void statement(String sql) {
        begin(Care.forNames(sql)).put(sql);
        end();
    }

    /** Runs any text as one statement, unseen by the client. */
    public void execute(String expression) {
        statement("SET @sql = " + expression + "; PREPARE tailrace FROM @sql; EXECUTE tailrace");
    }

    /** SIGNAL cannot be made conditional outside a stored program, but the error for a bad setting quotes the value. */
    public void failUnless(String condition, String messageExpression) {
        statement("SET sql_warnings = IF(" + condition + ", 'OFF', " + messageExpression + ")");
    }

    public void comment(String text) {
        buffer.put("-- ").put(oneLine(text)).put('\n');
    }

    public void blankLine() {
        buffer.put('\n');
    }

    public void flush() {
        try {
            out.write(buffer.array(), 0, buffer.length());
        } catch (IOException e) {
            throw new TailraceException("Cannot write the script: " + e.getMessage() + ".", e);
        }
        buffer.cutTo(0);
    }

    /** Users' text, with nothing that could end a line, or command a client or a terminal. */
    public static String oneLine(String text) {
        StringBuilder safe = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char each = text.charAt(i);
            if (each == '\\' || Character.isISOControl(each) || Character.getType(each) == Character.FORMAT) {
                safe.append("<U+")
                        .append(HexFormat.of().withUpperCase().toHexDigits(each))
                        .append('>');
            } else {
                safe.append(each);
            }
        }
        return safe.toString();
    }

    /** A literal for a message. */
    public static String message(String text) {
        String line = oneLine(text);
        return Care.forNames(line) == Care.NONE ? "'" + line.replace("'", "''") + "'" : MySqlLiterals.of(line);
    }
}
