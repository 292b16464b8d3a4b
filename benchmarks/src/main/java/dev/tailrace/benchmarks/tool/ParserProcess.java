package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.engine.BinlogParser;
import dev.tailrace.engine.ChangeSelector;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** As {@link EmbeddedProcess}, but it feeds files to a {@link BinlogParser}, in the chunks that the manual shows. */
public final class ParserProcess {
    private final BinlogParser parser;
    private long rows;

    private ParserProcess(BinlogParser parser) {
        this.parser = parser;
    }

    static Job job(Backlog backlog) {
        return Job.checkingItself(() -> {
            ProcessBuilder command = Jvm.embedding(
                    ParserProcess.class, backlog.workload().followed(), backlog.schema(), backlog.delivered());
            backlog.binlogs().forEach(file -> command.command().add(file.toString()));
            return Cost.of(command);
        });
    }

    /** @param arguments the tables, the schema file, the number of rows, and then the binlog files */
    public static void main(String[] arguments) throws IOException {
        ChangeSelector selector = ChangeSelector.tables(arguments[0]).withSchema(Path.of(arguments[1]));
        try (BinlogParser parser = BinlogParser.open(selector)) {
            ParserProcess process = new ParserProcess(parser);
            for (String file : List.of(arguments).subList(3, arguments.length)) {
                process.parse(Path.of(file));
            }
            Job.expectRows(Long.parseLong(arguments[2]), process.rows);
        }
    }

    private void parse(Path file) throws IOException {
        byte[] chunk = new byte[1 << 18];
        parser.startFile(file.toString());
        try (InputStream in = Files.newInputStream(file)) {
            for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
                parser.feed(chunk, 0, length);
                drain();
            }
        }
        parser.endFile();
        drain();
    }

    private void drain() {
        for (ChangeEvent event = parser.poll(); event != null; event = parser.poll()) {
            rows += EmbeddedProcess.rowsIn(event);
        }
    }
}
