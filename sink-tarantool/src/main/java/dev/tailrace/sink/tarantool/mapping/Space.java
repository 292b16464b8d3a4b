package dev.tailrace.sink.tarantool.mapping;

import java.util.List;
import java.util.Map;

/**
 * What Tarantool says of a space. Field numbers start at 0.
 *
 * @param key the fields of the primary index, in its order
 * @param types of the fields that the format or an index declares
 */
public record Space(long id, String name, List<Integer> key, Map<Integer, String> types) {}
