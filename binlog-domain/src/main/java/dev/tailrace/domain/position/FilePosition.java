package dev.tailrace.domain.position;

import org.jspecify.annotations.Nullable;

/** A byte offset in one server's binlog file. It means nothing on another server. */
public record FilePosition(String file, long offset) implements Comparable<FilePosition> {
    /** Where a file's first event starts, after the magic number. */
    public static final long FIRST_EVENT = 4;

    public FilePosition {
        if (offset < 0) {
            throw new IllegalArgumentException("A binlog offset cannot be negative: " + offset);
        }
    }

    /**
     * Reads {@code file:offset}.
     *
     * @throws IllegalArgumentException naming the form expected
     */
    public static FilePosition parse(String text) {
        int colon = text.lastIndexOf(':');
        String offset = text.substring(colon + 1);
        if (colon < 1 || !offset.matches("[0-9]{1,18}")) {
            throw new IllegalArgumentException("'" + text + "' is not a position such as binlog.000003:3611.");
        }
        return new FilePosition(text.substring(0, colon), Long.parseLong(offset));
    }

    /** The name of the file that a server begins after this one; null unless it ends in a counter. */
    public static @Nullable String fileAfter(String file) {
        String counter = file.substring(file.lastIndexOf('.') + 1);
        if (counter.length() == file.length() || !counter.matches("[0-9]{6,18}")) {
            return null;
        }
        String next = Long.toString(Long.parseLong(counter) + 1);
        return file.substring(0, file.length() - counter.length())
                + "0".repeat(Math.max(0, counter.length() - next.length()))
                + next;
    }

    /** Longer names come later, because the counter in a name grows a digit after 999999. */
    @Override
    public int compareTo(FilePosition other) {
        int order = Integer.compare(file.length(), other.file.length());
        if (order == 0) {
            order = file.compareTo(other.file);
        }
        return order != 0 ? order : Long.compare(offset, other.offset);
    }

    @Override
    public String toString() {
        return file + ":" + offset;
    }
}
