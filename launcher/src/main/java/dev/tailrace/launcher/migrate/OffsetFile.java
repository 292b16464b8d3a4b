package dev.tailrace.launcher.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tailrace.migration.debezium.DebeziumOffset;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds Debezium's offset in what Connect's REST API answers, in the file of Debezium Server or a standalone worker, in
 * a dump of the offsets topic with its keys, or as the bare object.
 */
final class OffsetFile {
    /** The file is a serialised map of byte arrays. No other class may be loaded for it. */
    private static final String CLASSES = "java.util.HashMap;java.util.Map$Entry;maxdepth=3;maxarray=16777216;!*";

    /** A record's key, a separator and its value. */
    private static final Pattern RECORD =
            Pattern.compile("\\s*(\\[\\s*\"[^\"]*\"\\s*,\\s*\\{[^{}]*}\\s*])[^{]*(\\{.*})?\\s*");

    private record Owner(String connector, String server) {}

    private final OldFile file;
    private final Map<Owner, JsonNode> offsets = new LinkedHashMap<>();

    private OffsetFile(OldFile file) {
        this.file = file;
    }

    static DebeziumOffset read(OldFile file, String prefix, Optional<String> connector) {
        OffsetFile all = new OffsetFile(file);
        if (!all.readSerialised()) {
            all.readText(prefix);
        }
        List<Owner> owners = all.offsets.keySet().stream()
                .filter(owner -> owner.server().equals(prefix) && all.offsets.get(owner) instanceof ObjectNode)
                .toList();
        if (owners.isEmpty()) {
            throw file.invalid("has no offset of Debezium's for the topic prefix '" + prefix + "'");
        }
        // Another connector's offset could lie ahead. Debezium Server's settings have no name to compare.
        List<Owner> named = owners.stream()
                .filter(owner -> owner.connector().isEmpty()
                        || connector.orElse(owner.connector()).equals(owner.connector()))
                .toList();
        if (named.size() != 1) {
            throw file.invalid("has offsets for '" + prefix + "' of the connectors "
                    + owners.stream().map(Owner::connector).toList()
                    + ". Put the right one in the settings as its name");
        }
        return DebeziumOffset.of(
                OldFile.JSON.convertValue(all.offsets.get(named.get(0)), new TypeReference<Map<String, ?>>() {}));
    }

    /** False if it is not in that form. */
    @SuppressWarnings("BanSerializableRead") // The filter admits only a map of byte arrays.
    private boolean readSerialised() {
        ObjectInputStream input;
        try {
            input = new ObjectInputStream(file.bytes());
        } catch (IOException e) {
            return false;
        }
        input.setObjectInputFilter(ObjectInputFilter.Config.createFilter(CLASSES));
        try (input) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) input.readObject()).entrySet()) {
                if (entry.getKey() instanceof byte[] key && entry.getValue() instanceof byte[] value) {
                    add(new String(key, UTF_8), new String(value, UTF_8));
                }
            }
            return true;
        } catch (IOException | ClassNotFoundException | ClassCastException e) {
            throw file.invalid("is damaged, or is not a file of offsets");
        }
    }

    private void readText(String prefix) {
        String text = file.text();
        if (!text.stripLeading().startsWith("[")) {
            JsonNode json = file.json();
            for (JsonNode entry : json.has("offsets") ? json.path("offsets") : List.of(json)) {
                boolean bare = !entry.has("partition");
                String server = bare ? prefix : entry.at("/partition/server").asText();
                offsets.put(new Owner("", server), bare ? entry : entry.path("offset"));
            }
            return;
        }
        for (String line : text.lines().filter(line -> !line.isBlank()).toList()) {
            Matcher record = RECORD.matcher(line);
            if (record.matches()) {
                add(record.group(1), record.group(2) == null ? "null" : record.group(2));
            } else if (line.contains("\"" + prefix + "\"")) {
                throw file.invalid("has a line for '" + prefix + "' that is not a key and then its value");
            }
        }
    }

    /** A later record takes the place of an earlier one. */
    private void add(String key, String value) {
        JsonNode owner = payload(key);
        offsets.put(new Owner(owner.path(0).asText(), owner.at("/1/server").asText()), payload(value));
    }

    private JsonNode payload(String text) {
        try {
            JsonNode json = OldFile.JSON.readTree(text);
            return json.has("payload") ? json.path("payload") : json;
        } catch (JsonProcessingException e) {
            throw file.invalid("has a record that is not JSON");
        }
    }
}
