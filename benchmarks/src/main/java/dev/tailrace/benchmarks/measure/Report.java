package dev.tailrace.benchmarks.measure;

import com.sun.management.OperatingSystemMXBean;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Programs;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.Locale;

/** A Markdown table of figures, with the machine that they came from. */
public final class Report {
    private final StringBuilder text = new StringBuilder();

    public Report(String title, String... columns) {
        text.append("### ").append(title).append("\n\n");
        row(String.join(" | ", columns));
        row(String.join(" | ", Collections.nCopies(columns.length, "---")));
    }

    public static void progress(String message) {
        System.err.println("benchmark: " + message);
    }

    /** @param cells a format for the whole row, with {@code |} between its cells */
    @SuppressWarnings("AnnotateFormatMethod")
    public void add(String cells, Object... values) {
        row(String.format(Locale.ROOT, cells, values));
    }

    public void print() {
        System.out.println(text + "\n" + machine());
    }

    private void row(String cells) {
        text.append("| ").append(cells).append(" |\n");
    }

    private static String machine() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        String server = Programs.run(ServerKind.MARIADB.localFolder().resolve("server"), "--version")
                .replaceAll(".* Ver ([\\d.]+).*", "$1");
        return String.format(
                Locale.ROOT,
                "%d %s cores and %d GB, shared with the server; Java %s; MariaDB %s.",
                system.getAvailableProcessors(),
                system.getArch(),
                system.getTotalMemorySize() / 1_000_000_000,
                System.getProperty("java.version"),
                server);
    }
}
