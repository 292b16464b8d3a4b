package dev.tailrace.source.core.event;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.ServerVersion;

/**
 * The first event of each file: which server wrote the file, and whether its events end in a checksum.
 *
 * @param checksummed may differ from one file to the next
 */
public record FormatDescription(ServerVersion version, boolean checksummed) {
    private static final int LOG_FORMAT = 4;
    private static final int BANNER_LENGTH = 50;
    private static final int CHECKSUM_OFF = 0;
    private static final int CHECKSUM_CRC32 = 1;

    /** What a server sends ahead of its first format description, once asked for checksums. */
    public static FormatDescription beforeFirstFile(ServerVersion version) {
        return new FormatDescription(version, knowsChecksums(version));
    }

    /** @param raw with its checksum still attached */
    static FormatDescription parse(Event raw) {
        ByteReader body = raw.body();
        int format = body.uint16();
        ServerVersion version = ServerVersion.parse(body.utf8(BANNER_LENGTH).trim());
        body.skip(Integer.BYTES);
        if (format != LOG_FORMAT || body.uint8() != Event.HEADER_LENGTH) {
            throw new DecodeException("The log is damaged, or in a format older than MySQL 5.0's.");
        }
        if (!knowsChecksums(version)) {
            return new FormatDescription(version, false);
        }
        body.skip(body.remaining() - 1L - EventVerifier.CHECKSUM_LENGTH);
        int algorithm = body.uint8();
        if (algorithm != CHECKSUM_OFF && algorithm != CHECKSUM_CRC32) {
            throw new DecodeException("The log is damaged: it names an unknown checksum algorithm, " + algorithm + ".");
        }
        return new FormatDescription(version, algorithm == CHECKSUM_CRC32);
    }

    /** Whether the server began this file as it started. Only then does the event give a time of creation. */
    public static boolean beginsServersRun(Event formatDescription) {
        ByteReader body = formatDescription.body();
        body.skip(Short.BYTES + BANNER_LENGTH);
        return body.uint32() != 0;
    }

    static boolean knowsChecksums(ServerVersion version) {
        return version.mariaDb() || version.atLeast(5, 6, 1);
    }
}
