package dev.tailrace.launcher.migrate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** Finds Debezium's keys in a connector's JSON, a Strimzi resource, or properties. */
final class ConnectorFile {
    private static final String CLASS = "connector.class";
    private static final Pattern JSON = Pattern.compile("\\s*(//.*\\s*)*+[{\\[]");
    private static final Pattern RESOURCE = Pattern.compile("(?m)^\\s*(- )?kind:\\s");

    private ConnectorFile() {}

    static Map<String, String> read(OldFile file) {
        String text = file.text();
        boolean json = JSON.matcher(text).lookingAt();
        if (!json && !RESOURCE.matcher(text).find()) {
            Map<String, String> keys = file.properties();
            if (keys.keySet().stream().noneMatch(key -> key.endsWith(CLASS))) {
                throw file.invalid("has no " + CLASS + ". Give a connector's JSON, a Strimzi KafkaConnector, or"
                        + " Debezium Server's application.properties");
            }
            return keys;
        }
        List<Map<String, String>> connectors = new ArrayList<>();
        collect(json ? file.json() : yaml(file), "", connectors, file);
        if (connectors.size() > 1) {
            connectors.removeIf(keys -> !keys.getOrDefault(CLASS, "").matches(".*(MySql|MariaDb)(Connector)?"));
        }
        if (connectors.size() != 1) {
            throw file.invalid("must have one MySQL or MariaDB connector, and has " + connectors.size());
        }
        return connectors.get(0);
    }

    /** At any depth, as in a list of resources or one of Connect's answers. */
    private static void collect(JsonNode node, String name, List<Map<String, String>> found, OldFile file) {
        if (node.has(CLASS)) {
            found.add(keys(node, name, file));
        } else if (node.path("kind").asText().equals("KafkaConnector")) {
            Map<String, String> keys =
                    keys(node.at("/spec/config"), node.at("/metadata/name").asText(), file);
            keys.put(CLASS, node.at("/spec/class").asText());
            found.add(keys);
        } else {
            node.forEach(child -> collect(child, node.path("name").asText(), found, file));
        }
    }

    private static Map<String, String> keys(JsonNode config, String name, OldFile file) {
        Map<String, String> keys = new HashMap<>(Map.of("name", name));
        for (Map.Entry<String, JsonNode> entry : config.properties()) {
            if (entry.getValue().isContainerNode()) {
                throw file.invalid("has a list or an object among the connector's settings. Each must be one value");
            } else if (!entry.getValue().isNull()) {
                keys.put(entry.getKey(), entry.getValue().asText());
            }
        }
        return keys;
    }

    private static JsonNode yaml(OldFile file) {
        // Scalars stay as typed, so that a database named 007 or no is not taken for something else.
        Resolver asText = new Resolver() {
            @Override
            protected void addImplicitResolvers() {
                addImplicitResolver(Tag.MERGE, MERGE, "<");
                addImplicitResolver(Tag.NULL, NULL, "~nN\0");
            }
        };
        LoaderOptions options = new LoaderOptions();
        DumperOptions unused = new DumperOptions();
        Yaml yaml = new Yaml(new SafeConstructor(options), new Representer(unused), unused, options, asText);
        ArrayNode documents = OldFile.JSON.createArrayNode();
        try {
            yaml.loadAll(file.text()).forEach(document -> documents.add(OldFile.JSON.<JsonNode>valueToTree(document)));
        } catch (YAMLException | IllegalArgumentException e) {
            String place = e instanceof MarkedYAMLException marked && marked.getProblemMark() != null
                    ? " at line " + (marked.getProblemMark().getLine() + 1)
                    : "";
            throw file.invalid("is not valid YAML" + place + ". Check the quotes and the indentation");
        }
        return documents;
    }
}
