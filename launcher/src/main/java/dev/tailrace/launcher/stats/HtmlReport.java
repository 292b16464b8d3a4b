package dev.tailrace.launcher.stats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.launcher.terminal.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableMap;

/** One page with no script, which loads nothing. */
public final class HtmlReport {
    private static final String DOCTYPE = "<!doctype html>";
    private static final String HEAD = """

            <html lang="en">
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>What fills the binlog</title>
            """;

    private final Path file;
    private final StringBuilder out = new StringBuilder();

    /** Fails now, rather than after the log has been read. */
    public HtmlReport(Path file) {
        this.file = file;
        Path folder = file.toAbsolutePath().getParent();
        boolean writable = Files.exists(file)
                ? Files.isWritable(file) && !Files.isDirectory(file)
                : folder != null && Files.isDirectory(folder) && Files.isWritable(folder);
        if (!writable) {
            throw new ConfigurationException(
                    "--html: cannot write " + file + ". Name a file in a folder that you may write to.");
        }
        // Whoever forgets the page's name has named the first binlog file.
        if (Files.isRegularFile(file) && !isPageOrEmpty()) {
            throw new ConfigurationException("--html: " + file
                    + " exists and is not a web page, so it is left alone. Put the page's own name after --html.");
        }
    }

    private boolean isPageOrEmpty() {
        try (InputStream in = Files.newInputStream(file)) {
            String head = new String(in.readNBytes(DOCTYPE.length()), UTF_8);
            return head.isEmpty() || head.equalsIgnoreCase(DOCTYPE);
        } catch (IOException e) {
            return false;
        }
    }

    public void write(Statistics stats) {
        try (InputStream style = requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
            out.append(DOCTYPE + HEAD + "<style>\n").append(new String(style.readAllBytes(), UTF_8));
            out.append("</style>\n<h1>What fills the binlog</h1>\n");
            element("p", " id=summary", Section.summary(stats));
            stats.notes.forEach(note -> element("p", " class=note", note));
            legend(stats.total);
            if (stats.first != 0) {
                chart(stats.timeline);
            }
            Section.of(stats).forEach(this::table);
            Files.writeString(file, out);
        } catch (IOException e) {
            throw new TailraceException("Cannot write " + file + ": " + e.getMessage() + ".", e);
        }
    }

    private void legend(Tally total) {
        out.append("<ul id=legend>");
        for (Operation operation : Operation.ALL) {
            if (total.bytes(operation) > 0) {
                out.append("<li><i class=%1$s></i>%1$s</li>".formatted(operation.label()));
            }
        }
        out.append("</ul>\n");
    }

    private void chart(Timeline timeline) {
        NavigableMap<Long, Tally> steps = timeline.steps();
        long scale = steps.values().stream().mapToLong(Tally::bytes).max().orElseThrow();
        out.append("<section>");
        element("h2", "", Section.titleOf(timeline));
        element("p", " class=axis", Figures.bytes(scale));
        out.append("<div id=chart role=img aria-label='Bytes over time'>\n");
        steps.forEach((start, step) -> {
            out.append("<div title='%s: %s, %s rows'>"
                    .formatted(Figures.time(start), Figures.bytes(step.bytes()), Figures.count(step.rows())));
            stack(step, scale, "height");
            out.append("</div>\n");
        });
        out.append("</div><p class=axis>");
        element("span", "", Figures.time(steps.firstKey()));
        element("span", "", Figures.time(steps.lastKey() + timeline.width()));
        out.append("</p></section>\n");
    }

    private void table(Section section) {
        long scale = section.scale();
        out.append("<section>");
        element("h2", "", section.title());
        out.append("<table><thead><tr>");
        element("th", "", section.subject());
        section.headings().forEach(heading -> element("th", "", heading));
        out.append("</tr></thead><tbody>\n");
        for (Section.Line line : section.lines()) {
            out.append("<tr><th scope=row>");
            element("bdi", "", line.name());
            if (line.bar() != null) {
                out.append("<div class=bar>");
                stack(line.bar(), scale, "width");
                out.append("</div>");
            }
            out.append("</th>");
            line.figures().forEach(figure -> element("td", "", figure));
            out.append("</tr>\n");
        }
        out.append("</tbody></table></section>\n");
    }

    private void stack(Tally tally, long scale, String dimension) {
        for (Operation operation : Operation.ALL) {
            if (tally.bytes(operation) > 0) {
                out.append("<i class=%s style='%s:%s'></i>"
                        .formatted(operation.label(), dimension, Figures.percent(tally.bytes(operation), scale)));
            }
        }
    }

    /** The one way in which text from the log reaches the page. */
    private void element(String tag, String attributes, String text) {
        String escaped =
                Printable.of(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        out.append('<' + tag + attributes + '>' + escaped + "</" + tag + '>');
    }
}
