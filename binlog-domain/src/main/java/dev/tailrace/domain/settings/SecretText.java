package dev.tailrace.domain.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.error.ConfigurationException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** A secret without the byte-order mark and the last line ends, which editors add. Spaces may be part of a password. */
public final class SecretText {
    private static final int MAX_BYTES = 1 << 20;

    private SecretText() {}

    /** Empty if there is no such file. */
    public static Optional<String> read(Path file) {
        try (InputStream input = Files.newInputStream(file)) {
            byte[] bytes = input.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new ConfigurationException(file + " is larger than 1 MiB, so it cannot be the secret.");
            }
            return Optional.of(decode(bytes));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (CharacterCodingException e) {
            throw new ConfigurationException("The secret in " + file + " is not UTF-8 text. Save it as UTF-8.");
        } catch (IOException e) {
            throw new ConfigurationException(
                    "Cannot read the secret in " + file + ". It must be a file that this user may read.", e);
        }
    }

    public static String decode(byte[] bytes) throws CharacterCodingException {
        String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        return String.join("\n", text.replaceFirst("^\\x{FEFF}", "").split("\r\n|[\r\n]", 0));
    }
}
