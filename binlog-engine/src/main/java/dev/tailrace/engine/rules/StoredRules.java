package dev.tailrace.engine.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.table.TableName;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The rules' entries in a checkpoint. They hold names and digests, but no condition's text, which has values in it. */
final class StoredRules {
    private static final String VERSION = "1";
    private static final String DIGESTS = "rules/digests";
    private static final String TABLE = "rules/table/";
    private static final String WHOLE = "whole";

    private StoredRules() {}

    /** By pattern, what tells its rules from any others that give other copies. It is empty if they give true ones. */
    static Map<String, String> digestsOf(Rules rules) {
        Map<String, String> digests = new TreeMap<>();
        for (String pattern : rules.patterns()) {
            byte[] effects = rules.of(pattern).stream()
                    .flatMap(rule -> rule.effects().stream())
                    .sorted()
                    .collect(joining("\n"))
                    .getBytes(UTF_8);
            digests.put(
                    pattern,
                    rules.hashes(pattern)
                            ? requireNonNull(rules.hashKey()).hash(effects, 0, effects.length)
                            : digest(effects));
        }
        return digests;
    }

    private static String digest(byte[] effects) {
        try {
            return effects.length == 0
                    ? ""
                    : HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256").digest(effects));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    static Map<String, String> digestsIn(Checkpoint checkpoint) {
        Map<String, String> digests = new TreeMap<>();
        if (checkpoint.keys().contains(DIGESTS)) {
            linesOf(checkpoint, DIGESTS).forEach(fields -> digests.put(fields.get(0), fields.get(1)));
        }
        return digests;
    }

    static CheckpointEntry entryOf(Map<String, String> digests) {
        return entry(
                DIGESTS,
                digests.entrySet().stream()
                        .map(each -> List.of(each.getKey(), each.getValue()))
                        .toList());
    }

    static Map<TableName, Map<String, Trace>> tracesIn(Checkpoint checkpoint) {
        Map<TableName, Map<String, Trace>> tables = new HashMap<>();
        for (String key : checkpoint.keys()) {
            if (key.startsWith(TABLE)) {
                Map<String, Trace> traces = new TreeMap<>();
                for (List<String> fields : linesOf(checkpoint, key)) {
                    Map<String, Whereabouts> column = fields.size() == 2
                            ? Map.of()
                            : Map.of(
                                    fields.get(2),
                                    new Whereabouts(
                                            Whereabouts.State.valueOf(fields.get(3)),
                                            fields.get(4),
                                            Set.copyOf(fields.subList(5, fields.size()))));
                    traces.merge(fields.get(0), new Trace(fields.get(1).equals(WHOLE), column), Trace::replacedBy);
                }
                List<String> name = decode(key.substring(TABLE.length()), "/");
                tables.put(new TableName(name.get(0), name.get(1)), traces);
            }
        }
        return tables;
    }

    static CheckpointEntry entryOf(TableName table, Map<String, Trace> traces) {
        List<List<String>> lines = new ArrayList<>();
        traces.forEach((pattern, trace) -> {
            List<String> head = List.of(pattern, trace.whole() ? WHOLE : "like");
            lines.add(head);
            trace.columns()
                    .forEach((name, now) -> lines.add(
                            Stream.of(head, List.of(name, now.state().name(), now.column()), List.copyOf(now.others()))
                                    .flatMap(List::stream)
                                    .toList()));
        });
        return entry(TABLE + encode(List.of(table.database(), table.table()), "/"), lines);
    }

    private static CheckpointEntry entry(String key, List<List<String>> lines) {
        String text = lines.stream().map(fields -> "\n" + encode(fields, " ")).collect(joining("", VERSION, ""));
        return lines.isEmpty() ? CheckpointEntry.removal(key) : new CheckpointEntry(key, text.getBytes(UTF_8));
    }

    private static List<List<String>> linesOf(Checkpoint checkpoint, String key) {
        List<String> lines = new String(checkpoint.get(key), UTF_8).lines().toList();
        if (lines.isEmpty() || !lines.get(0).equals(VERSION)) {
            throw Checkpoint.unknownFormat(key);
        }
        return lines.stream().skip(1).map(line -> decode(line, " ")).toList();
    }

    private static String encode(List<String> fields, String separator) {
        return fields.stream().map(field -> URLEncoder.encode(field, UTF_8)).collect(joining(separator));
    }

    private static List<String> decode(String text, String separator) {
        return Stream.of(text.split(separator, -1))
                .map(field -> URLDecoder.decode(field, UTF_8))
                .toList();
    }
}
