package dev.tailrace.sink.tarantool.mapping;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.sink.tarantool.link.Packing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.msgpack.core.MessagePacker;
import org.msgpack.value.Value;
import org.msgpack.value.ValueFactory;

/** The fields of one space, shared out among its tables. Each column that is not a key takes the next free field. */
public final class Layout implements Packing {
    private final Space space;
    private final List<Member> members = new ArrayList<>();
    private final Map<Integer, Value> nullReplacements = new HashMap<>();
    private int width;

    /**
     * @param number the mapping's place in the configuration
     * @param columns the column in each field that this table fills, key fields included
     */
    public record Member(int number, Mapping mapping, Map<Integer, String> columns) {
        /** @param names of mapped columns, in any letter case */
        public List<Integer> fieldsOf(List<String> names) {
            return names.stream()
                    .map(name -> columns.entrySet().stream()
                            .filter(column -> Mapping.isSameColumn(column.getValue(), name))
                            .findFirst()
                            .orElseThrow()
                            .getKey())
                    .toList();
        }
    }

    private Layout(Space space) {
        this.space = space;
        this.width = Collections.max(space.key()) + 1;
    }

    /** @param spaces asks Tarantool, which alone knows whether a name and an id are one space */
    public static List<Layout> of(Mappings mappings, Function<SpaceName, Space> spaces) {
        Map<Long, Layout> layouts = new LinkedHashMap<>();
        for (int number = 0; number < mappings.all().size(); number++) {
            Mapping mapping = mappings.all().get(number);
            Space space = spaces.apply(mapping.space());
            layouts.computeIfAbsent(space.id(), id -> new Layout(space)).add(number, mapping);
        }
        mappings.nullReplacements().forEach((name, values) -> {
            Layout layout = layouts.get(spaces.apply(name).id());
            if (layout == null) {
                throw new ConfigurationException("No mapping feeds the space " + name.text()
                        + ". Remove it from 'spaces', or correct its name.");
            }
            layout.nullReplacements.putAll(values);
        });
        return List.copyOf(layouts.values());
    }

    public Space space() {
        return space;
    }

    public List<Member> members() {
        return members;
    }

    /** By field. */
    public Map<Integer, Value> nullReplacements() {
        return Collections.unmodifiableMap(nullReplacements);
    }

    /** What each field holds in place of a value, encoded. */
    public byte[][] blank() {
        byte[][] fields = new byte[width][];
        for (int field = 0; field < width; field++) {
            Packing value = nullReplacements.getOrDefault(field, ValueFactory.newNil())::writeTo;
            fields[field] = value.toBytes();
        }
        return fields;
    }

    /** As {@code configure} in requests.lua takes it. */
    @Override
    public void packInto(MessagePacker packer) throws IOException {
        packer.packMapHeader(4).packString("id").packLong(space.id());
        packFields(packer.packString("key"), space.key());
        packer.packString("blank").packArrayHeader(width);
        for (byte[] field : blank()) {
            Packing.packLuaString(packer, field);
        }
        packer.packString("tables").packArrayHeader(members.size());
        for (Member member : members) {
            Map<String, String> calls = member.mapping.calls();
            packer.packMapHeader(3 + calls.size()).packString("number").packInt(member.number);
            packer.packString("name").packString(member.mapping.table() + " into the space " + space.name());
            packFields(
                    packer.packString("fields"),
                    member.columns.keySet().stream()
                            .filter(field -> !space.key().contains(field))
                            .toList());
            for (Map.Entry<String, String> call : calls.entrySet()) {
                packer.packString(call.getKey().replace('-', '_')).packString(call.getValue());
            }
        }
    }

    /** Packs field numbers as Lua counts them, from 1. */
    public static void packFields(MessagePacker packer, List<Integer> fields) throws IOException {
        packer.packArrayHeader(fields.size());
        for (int field : fields) {
            packer.packInt(field + 1);
        }
    }

    private void add(int number, Mapping mapping) {
        List<Integer> keyFields = mapping.keyFields().isEmpty() ? space.key() : mapping.keyFields();
        List<String> names = mapping.columns();
        if (!Set.copyOf(keyFields).equals(Set.copyOf(space.key()))
                || names.size() < keyFields.size()
                || names.subList(0, keyFields.size()).contains("")) {
            throw new ConfigurationException("The primary index of the space " + space.name() + " is on the fields "
                    + space.key() + ", counting from 0. In the mapping of " + mapping.table()
                    + ", key-fields must be those, and columns must begin with a column for each.");
        }
        Map<Integer, String> columns = new TreeMap<>();
        for (int i = 0; i < names.size(); i++) {
            int field = i < keyFields.size() ? keyFields.get(i) : width++;
            if (!names.get(i).isEmpty()) {
                columns.put(field, names.get(i));
            }
        }
        members.add(new Member(number, mapping, columns));
    }
}
