package dev.tailrace.sink.tarantool.replicator;

import dev.tailrace.domain.error.ConfigurationException;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * A place in a YAML file, which may be empty. Scalars stay as typed, so a password of 007 or a column named no is not
 * taken for something else. Errors repeat no value.
 */
record YamlValue(Path file, String path, int line, @Nullable Node node) {
    static YamlValue read(Path file) {
        try (Reader reader = new UnicodeReader(Files.newInputStream(file))) {
            return new YamlValue(file, "", 1, new Yaml().compose(reader));
        } catch (IOException e) {
            throw new ConfigurationException(file + " cannot be read.", e);
        } catch (MarkedYAMLException e) {
            throw new ConfigurationException(file + ":" + (e.getProblemMark().getLine() + 1)
                    + ": This is not valid YAML. Check the quotes, and that spaces are plain ones and not tabs.");
        } catch (YAMLException e) {
            throw new ConfigurationException(
                    file + " cannot be read as YAML: "
                            + (e.getCause() instanceof CharacterCodingException ? "save it as UTF-8" : e.getMessage())
                            + ".",
                    e);
        }
    }

    boolean isEmpty() {
        return node == null || node.getTag().equals(Tag.NULL);
    }

    YamlValue get(String key) {
        return entries().getOrDefault(key, new YamlValue(file, pathOf(key), line, null));
    }

    Map<String, YamlValue> entries() {
        Map<String, YamlValue> entries = new LinkedHashMap<>();
        if (node instanceof MappingNode map) {
            for (NodeTuple entry : map.getValue()) {
                String key = child(path, entry.getKeyNode()).text();
                YamlValue value = child(pathOf(key), entry.getValueNode());
                if (entries.put(key, value) != null) {
                    throw value.invalid("is given twice");
                }
            }
        } else if (!isEmpty()) {
            throw invalid("must hold keys and values");
        }
        return entries;
    }

    List<YamlValue> items() {
        if (!(node instanceof SequenceNode list) || list.getValue().isEmpty()) {
            throw invalid("must be a list of at least one item");
        }
        List<YamlValue> items = new ArrayList<>();
        for (Node item : list.getValue()) {
            items.add(child(path + "[" + items.size() + "]", item));
        }
        return items;
    }

    String text() {
        if (node instanceof ScalarNode scalar && !isEmpty()) {
            return scalar.getValue();
        }
        throw invalid(isEmpty() ? "is required" : "must be a single value");
    }

    String textOr(String fallback) {
        return isEmpty() ? fallback : text();
    }

    long number() {
        if (!text().matches("[0-9]{1,18}")) {
            throw invalid("must be a whole number");
        }
        return Long.parseLong(text());
    }

    ConfigurationException invalid(String problem) {
        return new ConfigurationException(
                file + ":" + line + ": " + (path.isEmpty() ? "The file" : path) + " " + problem + ".");
    }

    private YamlValue child(String childPath, Node child) {
        return new YamlValue(file, childPath, child.getStartMark().getLine() + 1, child);
    }

    private String pathOf(String key) {
        return path.isEmpty() ? key : path + "." + key;
    }
}
