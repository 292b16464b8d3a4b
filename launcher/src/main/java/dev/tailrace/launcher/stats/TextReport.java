package dev.tailrace.launcher.stats;

import dev.tailrace.launcher.terminal.Printable;
import java.util.ArrayList;
import java.util.List;

/** Tables and bars for a terminal. Names come last on a line, since their width on the screen cannot be known. */
public final class TextReport {
    private static final int BAR_WIDTH = 16;
    private static final String GAP = "  ";

    private TextReport() {}

    public static String of(Statistics stats) {
        StringBuilder out = new StringBuilder(Section.summary(stats)).append('\n');
        Section.of(stats).forEach(section -> append(section, out));
        if (stats.first != 0) {
            append(Section.overTime(stats), out);
        }
        return out.toString();
    }

    private static void append(Section section, StringBuilder out) {
        List<Section.Line> lines = new ArrayList<>(section.lines());
        lines.add(0, new Section.Line(section.subject(), section.headings(), null));
        int[] widths = new int[section.headings().size()];
        for (Section.Line line : lines) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], line.figures().get(i).length());
            }
        }
        long scale = section.scale();
        out.append('\n').append(section.title()).append('\n');
        for (Section.Line line : lines) {
            for (int i = 0; i < widths.length; i++) {
                String figure = line.figures().get(i);
                out.append(GAP).append(" ".repeat(widths[i] - figure.length())).append(figure);
            }
            if (scale > 0) {
                int filled = line.bar() == null
                        ? 0
                        : (int) Math.round((double) BAR_WIDTH * line.bar().bytes() / scale);
                out.append(GAP).append("#".repeat(filled)).append(" ".repeat(BAR_WIDTH - filled));
            }
            out.append(GAP).append(Printable.of(line.name())).append('\n');
        }
    }
}
