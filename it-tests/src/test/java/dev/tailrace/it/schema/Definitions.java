package dev.tailrace.it.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Reads the definitions that events carry. */
final class Definitions {
    private Definitions() {}

    /** The columns' names and types and the primary key, which are what {@link CatalogueTable#definition} gives. */
    static JsonNode shapeIn(JsonNode event) {
        JsonNode copy = event.path("definition").deepCopy();
        if (copy instanceof ObjectNode table) {
            for (JsonNode column : table.retain("columns", "primaryKey").get("columns")) {
                ((ObjectNode) column)
                        .retain("name", "type", "length", "scale", "unsigned", "charset", "labels", "nullable");
            }
        }
        return copy;
    }
}
