package dev.tailrace.sink.stdout;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tailrace.contract.Arrivals;
import dev.tailrace.contract.ChangeSinkContract;
import dev.tailrace.domain.output.StandardOutput;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.SinkProvider;
import dev.tailrace.json.JsonFormat;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** With a file in the place of standard output, which the test runner uses. */
class StdoutContractTest extends ChangeSinkContract {
    private Path file;
    private FileChannel channel;

    @BeforeEach
    void openFile(@TempDir Path folder) throws IOException {
        file = folder.resolve("out.jsonl");
        channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    @AfterEach
    void closeFile() throws IOException {
        channel.close();
    }

    @Override
    protected SinkProvider provider() {
        return new StdoutSinkProvider();
    }

    @Override
    protected Map<String, ?> settings() {
        return Map.of();
    }

    @Override
    protected ChangeSink newSink() {
        return new StdoutSink(JsonFormat.DEFAULT, new StandardOutput(channel, file));
    }

    @Override
    protected void readBack(Arrivals arrivals) throws IOException {
        ObjectMapper json = new ObjectMapper();
        for (String line : Files.readAllLines(file)) {
            JsonNode event = json.readTree(line);
            arrivals.marker(event.path("type").asText());
            arrivals.change(
                    event.at("/before/id").numberValue(),
                    event.at("/after/id").numberValue(),
                    event.at("/after/name").asText());
        }
    }
}
