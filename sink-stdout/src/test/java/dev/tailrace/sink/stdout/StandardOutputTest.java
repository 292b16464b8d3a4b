package dev.tailrace.sink.stdout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.output.StandardOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StandardOutputTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", "{}\n", "{}\n{\"torn"})
    void theNextLineStartsOnALineOfItsOwn(String existing) throws IOException {
        Path file = Files.writeString(folder.resolve("out"), existing);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.APPEND)) {
            StandardOutput output = new StandardOutput(channel, file);
            output.endTornLine();
            output.write("next\n".getBytes(UTF_8));
        }

        assertThat(Files.readAllLines(file))
                .isEqualTo(Stream.concat(existing.lines(), Stream.of("next")).toList());
    }

    @Test
    void aNonBlockingPipeThatIsOftenFullLosesNothing() throws IOException {
        ByteArrayOutputStream received = new ByteArrayOutputStream();
        WritableByteChannel pipe = new WritableByteChannel() {
            private boolean full;

            @Override
            public int write(ByteBuffer bytes) {
                full = !full;
                if (!full) {
                    received.write(bytes.get());
                }
                return full ? 0 : 1;
            }

            @Override
            public boolean isOpen() {
                return true;
            }

            @Override
            public void close() {}
        };

        new StandardOutput(pipe, folder).write("[whole]".getBytes(UTF_8), 1, 5);

        assertThat(received.toString(UTF_8)).isEqualTo("whole");
    }
}
