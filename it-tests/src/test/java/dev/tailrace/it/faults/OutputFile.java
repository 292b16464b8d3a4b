package dev.tailrace.it.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.it.support.Unchecked;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** A file that the product appends to, whose lines are passed on as they are completed. */
final class OutputFile implements AutoCloseable {
    private final Path path;
    private final Consumer<String> lines;
    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    OutputFile(Path path, Consumer<String> lines) {
        this.path = path;
        this.lines = lines;
        this.in = Unchecked.get(() -> Files.newInputStream(Files.createFile(path)));
    }

    Path path() {
        return path;
    }

    long size() {
        return Unchecked.get(() -> Files.size(path));
    }

    /** Reads what has been added since the last call. */
    void read() {
        for (int count; (count = Unchecked.get(() -> in.read(buffer))) > 0; ) {
            int start = 0;
            for (int i = 0; i < count; i++) {
                if (buffer[i] == '\n') {
                    line.write(buffer, start, i - start);
                    lines.accept(line.toString(UTF_8));
                    line.reset();
                    start = i + 1;
                }
            }
            line.write(buffer, start, count - start);
        }
    }

    @Override
    public void close() {
        Unchecked.run(in::close);
    }
}
