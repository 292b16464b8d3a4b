package dev.tailrace.launcher.migrate;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Start;
import dev.tailrace.launcher.config.HoconWriter;
import dev.tailrace.launcher.terminal.Printable;
import dev.tailrace.migration.Remark;
import dev.tailrace.migration.Remark.Kind;
import dev.tailrace.migration.Translation;
import dev.tailrace.migration.Translation.Setting;
import dev.tailrace.migration.Variable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A translation as a commented configuration. It names each secret's variable, and never has its value. */
final class PrintedConfiguration {
    private final Translation translation;
    private final HoconWriter out = new HoconWriter();

    private PrintedConfiguration(Translation translation) {
        this.translation = translation;
    }

    /** @throws ConfigurationException with every fault of the translation */
    static String of(Translation translation, String tool, Path file) {
        List<Remark> faults = translation.remarks(Kind.FAULT);
        if (!faults.isEmpty()) {
            throw new ConfigurationException(file + " cannot be carried over as it is."
                    + faults.stream()
                            .map(fault -> "\n  " + Printable.of(fault.toString()))
                            .collect(Collectors.joining()));
        }
        PrintedConfiguration printed = new PrintedConfiguration(translation);
        printed.out.comment("Takes the place of " + tool + ". Read these comments, then run 'tailrace check'.");
        printed.out.comment("Only the one file was read. If flags or environment variables gave " + tool
                + " filters, add them to that file and import it again.");
        printed.header();
        printed.body();
        return printed.out.toString();
    }

    private void header() {
        section(
                "No secret was copied. Set these environment variables, or write ${file.\"PATH\"} in their place:",
                Stream.concat(translation.source().values().stream(), translation.sink().values().stream())
                        .map(Setting::value)
                        .filter(Variable.class::isInstance)
                        .map(Variable.class::cast)
                        .map(variable -> variable.name() + ": " + variable.meaning() + "."));
        section("Not carried over:", translation.remarks(Kind.MISSING).stream().map(Remark::toString));
        section(
                "Different from now on:",
                translation.remarks(Kind.CHANGED).stream().map(Remark::toString));
        List<String> unneeded = translation.remarks(Kind.UNNEEDED).stream()
                .map(remark -> Remark.withoutSecret(remark.key()))
                .sorted()
                .toList();
        if (!unneeded.isEmpty()) {
            out.blankLine().comment("Not needed: " + String.join(", ", unneeded) + ".");
        }
    }

    private void section(String title, Stream<String> lines) {
        List<String> all = lines.toList();
        if (!all.isEmpty()) {
            out.blankLine().comment(title);
            all.forEach(line -> out.comment("- " + line));
        }
    }

    private void body() {
        out.blankLine().open("source");
        translation.source().forEach(this::write);
        out.close().blankLine().open("sinks.events");
        Map<String, Setting> sink = new LinkedHashMap<>(translation.sink());
        Stream.of("type", "bootstrap-servers", "url", "format")
                .filter(sink::containsKey)
                .forEach(key -> write(key, requireNonNull(sink.remove(key))));
        sink.forEach(this::write);
        if (!translation.rules().isEmpty()) {
            out.comment("'tailrace check' lists what each table will deliver. A leading ? lets a name be absent.");
            out.set("rules", List.copyOf(translation.rules()));
        }
        out.close();
    }

    private void write(String key, Setting setting) {
        out.comment(setting.origin());
        if (setting.value() instanceof Variable variable) {
            out.setFromVariable(key, variable.name());
        } else if (setting.value() instanceof Duration duration) {
            out.set(key, duration.toMillis() + " ms");
        } else {
            out.set(key, setting.value() instanceof Start start ? spelled(start) : setting.value());
        }
    }

    private static Object spelled(Start start) {
        Start from = start instanceof Start.SnapshotFrom snapshot ? snapshot.from() : start;
        Map<String, Object> block = new LinkedHashMap<>();
        if (from instanceof Start.AfterGtids after) {
            block.put("gtid", after.gtids());
        } else if (from instanceof Start.Within within) {
            FilePosition position = within.position();
            block.put("file", position.file());
            block.put("within", position.offset());
        } else {
            return start.toText();
        }
        if (start.takesSnapshot()) {
            block.put("snapshot", true);
        }
        return block;
    }
}
