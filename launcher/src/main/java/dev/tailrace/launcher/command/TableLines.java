package dev.tailrace.launcher.command;

import com.typesafe.config.ConfigUtil;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.CopyState;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.Source;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.engine.checkpoint.Progress;
import dev.tailrace.engine.monitor.HeadWatch;
import dev.tailrace.engine.pipeline.Sources;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** The tables whose copies a checkpoint knows of, as the lines that {@code tailrace checkpoint} prints below its own. */
final class TableLines {
    private TableLines() {}

    /** Each begins with a line feed. */
    static String of(Checkpoint checkpoint, ServerGroup servers) {
        Source source = Sources.load();
        List<CopyState> copies = source.copiesIn(checkpoint);
        Progress progress = Progress.in(checkpoint);
        String lag = copies.isEmpty() || progress == null ? "" : lag(progress.position(), source, servers);
        return copies.stream()
                .sorted(Comparator.comparing(CopyState::phase)
                        .thenComparing(copy -> copy.table().toString()))
                .map(copy -> "\n  table=" + quoted(copy.table()) + " state="
                        + copy.phase().label() + " rows=" + copy.rows() + lag)
                .collect(Collectors.joining());
    }

    /** Behind the server that is furthest ahead. It is left out if none says. */
    private static String lag(Position position, Source source, ServerGroup servers) {
        OptionalDouble behind = servers.members().stream()
                .mapToDouble(server -> HeadWatch.transactionsAfter(position, source, server))
                .filter(Double::isFinite)
                .max();
        return behind.isEmpty() ? "" : " lag_transactions=" + (long) behind.getAsDouble();
    }

    /** A name may hold a space or a line feed. */
    private static String quoted(TableName table) {
        String name = table.toString();
        return name.chars().allMatch(c -> Character.isLetterOrDigit(c) || "._$-".indexOf(c) >= 0)
                ? name
                : ConfigUtil.quoteString(name);
    }
}
