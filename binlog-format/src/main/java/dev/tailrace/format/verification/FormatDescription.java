package dev.tailrace.format.verification;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Extensions;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.flavour.LogFlavour;

/**
 * The first event of each file: which server wrote the file, and whether its events end in a checksum.
 *
 * @param checksummed may differ from one file to the next
 */
public record FormatDescription(Dialect dialect, boolean checksummed) {
    private static final int LOG_FORMAT = 4;
    private static final int BANNER_LENGTH = 50;
    private static final int CHECKSUM_OFF = 0;
    private static final int CHECKSUM_CRC32 = 1;

    /** What a server sends ahead of its first format description, once asked for checksums. */
    public static FormatDescription beforeFirstFile(Dialect dialect) {
        return new FormatDescription(dialect, dialect.has(Trait.CHECKSUMS));
    }

    /** @param raw with its checksum still attached */
    static FormatDescription parse(Event raw, Extensions extensions) {
        ByteReader body = raw.body();
        int format = body.uint16();
        Dialect dialect = LogFlavour.dialectOf(
                        ServerVersion.parse(body.utf8(BANNER_LENGTH).trim()))
                .with(extensions);
        body.skip(Integer.BYTES);
        if (format != LOG_FORMAT || body.uint8() != Event.HEADER_LENGTH) {
            throw new DecodeException("The log is damaged, or in a format older than MySQL 5.0's.");
        }
        if (!dialect.has(Trait.CHECKSUMS)) {
            return new FormatDescription(dialect, false);
        }
        body.skip(body.remaining() - 1L - EventVerifier.CHECKSUM_LENGTH);
        int algorithm = body.uint8();
        if (algorithm != CHECKSUM_OFF && algorithm != CHECKSUM_CRC32) {
            throw new DecodeException("The log is damaged: it names an unknown checksum algorithm, " + algorithm + ".");
        }
        return new FormatDescription(dialect, algorithm == CHECKSUM_CRC32);
    }

    /** Whether the server began this file as it started. Only then does the event give a time of creation. */
    public static boolean beginsServersRun(Event formatDescription) {
        ByteReader body = formatDescription.body();
        body.skip(Short.BYTES + BANNER_LENGTH);
        return body.uint32() != 0;
    }
}
