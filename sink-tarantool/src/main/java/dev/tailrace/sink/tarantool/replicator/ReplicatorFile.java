package dev.tailrace.sink.tarantool.replicator;

import static com.typesafe.config.ConfigUtil.quoteString;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.sink.tarantool.link.TarantoolServer;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The replicator's YAML file, and its translation. */
final class ReplicatorFile {
    private static final Pattern ADDRESS = Pattern.compile(
            "(?:tcp://)?(?:(?<user>[^:@]+)(?::(?<password>.*))?@)?(?<host>\\[.+]|[^:/@]+)(?::(?<port>[0-9]{1,5}))?");
    private static final List<String> CALLS = List.of("insert_call", "update_call", "delete_call");
    private static final String TEMPLATE = """
            source {
              host = %s
              port = %d
              user = %s
              password = %s
              # The replicator verified no server. Once tls.ca is set, remove this line.
              tls.mode = preferred
            }
            sinks.tarantool {
              type = tarantool
              host = %s
              port = %d
              user = %s
              password = %s
              position-key = %s
              # The replicator spelled TIMESTAMP values in its machine's zone. This is the importing machine's.
              time-zone = %s
              start = %s
              mappings = [
            %s  ]
            %s}
            """;

    private final YamlValue root;

    ReplicatorFile(Path file) {
        root = YamlValue.read(file);
    }

    /** The replicator read only {@code host}, but its manual has users write the other keys. */
    TarantoolServer server() {
        YamlValue tarantool = root.get("tarantool");
        Matcher address = ADDRESS.matcher(tarantool.get("host").text());
        if (!address.matches()) {
            throw tarantool.get("host").invalid("must be host:port; Unix sockets are not supported");
        }
        String port = Objects.requireNonNullElse(
                address.group("port"), tarantool.get("port").textOr(Integer.toString(TarantoolServer.DEFAULT_PORT)));
        if (!port.matches("[0-9]{1,5}") || Integer.parseInt(port) > 65_535) {
            throw tarantool.invalid("must have a port up to 65535");
        }
        String user = tarantool.get("login").textOr(tarantool.get("user").textOr(TarantoolServer.GUEST));
        return new TarantoolServer(
                address.group("host"),
                Integer.parseInt(port),
                Objects.requireNonNullElse(address.group("user"), user),
                Objects.requireNonNullElse(
                        address.group("password"), tarantool.get("password").textOr("")),
                TarantoolServer.DEFAULT_TIMEOUT);
    }

    long positionSpace() {
        return root.get("tarantool").get("binlog_pos_space").number();
    }

    long positionKey() {
        return root.get("tarantool").get("binlog_pos_key").number();
    }

    /** @param position empty to load the tables afresh; asked for last, so that the file's mistakes come first */
    String translate(ZoneId zone, Supplier<Optional<FilePosition>> position) {
        YamlValue mysql = root.get("mysql");
        TarantoolServer server = server();
        String mappings = root.get("mappings").items().stream()
                .map(ReplicatorFile::mapping)
                .collect(Collectors.joining());
        String spaces = spaces();
        return TEMPLATE.formatted(
                quoteString(mysql.get("host").text()),
                mysql.get("port").number(),
                quoteString(mysql.get("user").text()),
                quoteString(mysql.get("password").textOr("")),
                quoteString(server.host()),
                server.port(),
                quoteString(server.user()),
                quoteString(server.password()),
                quoteString("replicatord-" + positionSpace() + "-" + positionKey()),
                quoteString(zone.getId()),
                position.get()
                        .map(at -> "{ file = " + quoteString(at.file()) + ", offset = " + at.offset() + " }")
                        .orElse("snapshot"),
                mappings,
                spaces);
    }

    private static String mapping(YamlValue mapping) {
        Set<String> known = new TreeSet<>(CALLS);
        known.addAll(List.of("database", "table", "columns", "space", "key_fields"));
        mapping.entries().forEach((key, value) -> {
            if (!known.contains(key)) {
                throw value.invalid("cannot be carried over. Valid keys: " + String.join(", ", known));
            }
        });
        List<String> lines = new ArrayList<>();
        lines.add("database = " + quoteString(mapping.get("database").text()));
        lines.add("table = " + quoteString(mapping.get("table").text()));
        lines.add("columns = "
                + mapping.get("columns").items().stream()
                        .map(name -> quoteString(name.text()))
                        .toList());
        if (!mapping.get("space").textOr("").isBlank()) {
            lines.add("space = " + quoteString(mapping.get("space").text()));
        }
        lines.add("key-fields = "
                + mapping.get("key_fields").items().stream()
                        .map(YamlValue::number)
                        .toList());
        for (String call : CALLS) {
            if (!mapping.get(call).isEmpty()) {
                lines.add(call.replace('_', '-') + " = "
                        + quoteString(mapping.get(call).text()));
            }
        }
        return lines.stream().collect(Collectors.joining("\n      ", "    {\n      ", "\n    }\n"));
    }

    private String spaces() {
        StringBuilder lines = new StringBuilder();
        root.get("spaces")
                .entries()
                .forEach((space, settings) -> settings.get("replace_null")
                        .entries()
                        .forEach((field, value) -> lines.append("  spaces.%s.replace-null.%s = { %s }\n"
                                .formatted(quoteString(space), quoteString(field), typedValue(value)))));
        return lines.toString();
    }

    private static String typedValue(YamlValue typed) {
        Set<String> types = typed.entries().keySet();
        String type = types.size() == 1 ? types.iterator().next() : "";
        return switch (type) {
            case "string", "str" -> "string = " + quoteString(typed.get(type).textOr(""));
            case "integer", "int", "unsigned" ->
                "integer = " + quoteString(typed.get(type).text());
            default -> throw typed.invalid("must have one of the keys string, str, integer, int and unsigned");
        };
    }
}
