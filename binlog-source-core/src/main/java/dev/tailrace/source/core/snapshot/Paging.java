package dev.tailrace.source.core.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.bytes.LittleEndian;
import dev.tailrace.domain.row.KeyRow;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.value.SelectedReaders;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.sql.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A table, and the key by which it is paged through.
 *
 * @param unwanted the names of the columns that are not selected
 */
record Paging(Table table, List<Column> key, Set<String> unwanted) {
    /** By the primary key, or else the first unique key that could be one. Null if there is neither. */
    static @Nullable Paging of(TableName name, DeclaredTable declared) {
        Table table = declared.ofRows(name);
        for (List<String> names : declared.identifyingKeys()) {
            List<Column> key =
                    names.stream().map(part -> table.column(part).orElseThrow()).toList();
            if (key.stream().noneMatch(column -> column.type().name().isSpatial())) {
                return new Paging(table, key, Set.of());
            }
        }
        return null;
    }

    Paging without(Set<String> columns) {
        Set<String> outsideKey = new HashSet<>(columns);
        keyNames().forEach(outsideKey::remove);
        return new Paging(table, key, outsideKey);
    }

    List<String> keyNames() {
        return key.stream().map(Column::name).toList();
    }

    /** All that decides the order of a key that is made of integers; empty for any other. */
    Optional<String> integerKeyOrder() {
        StringBuilder description = new StringBuilder();
        for (Column column : key) {
            DataType type = column.type();
            if (!type.name().isInteger()) {
                return Optional.empty();
            }
            description.append(List.of(column.name(), type.name() + (type.unsigned() ? " UNSIGNED" : "")));
        }
        return Optional.of(description.toString());
    }

    /** The same key, in a table that has no other columns. */
    Paging keyAlone() {
        List<Column> columns = new ArrayList<>();
        key.forEach(part -> columns.add(new Column(columns.size(), part.name(), part.type(), part.nullable())));
        return new Paging(new Table(table.name(), columns, columns, true), columns, Set.of());
    }

    /** Tells apart tables whose rows would be spelled differently. It is stored, so it is the same in any JVM. */
    String fingerprint() {
        return fingerprintOf(table);
    }

    static String fingerprintOf(Table table) {
        CRC32 checksum = new CRC32();
        for (Column column : table.columns()) {
            DataType type = column.type();
            List<Object> parts =
                    List.of(column.name(), type.name(), type.scale(), type.unsigned(), type.charset(), type.labels());
            checksum.update(parts.toString().getBytes(UTF_8));
        }
        return Long.toHexString(checksum.getValue());
    }

    /** A repair's keys, each with an image that holds it alone. Null if one is no key of this table. */
    @Nullable
    Map<RowKey, Row> keysOf(List<String> columns, List<List<String>> keys) {
        Map<RowKey, Row> images = new LinkedHashMap<>();
        for (List<String> texts : keys) {
            Row image = KeyRow.of(table, columns, texts);
            if (image == null) {
                return null;
            }
            images.put(RowKey.of(table, keyNames(), image.toMap()), image);
        }
        return images;
    }

    /** The row's key as it is stored. Text that went through UTF-8 and back could be other text, and sort elsewhere. */
    RowKey cursorAt(RowLayout layout, byte[] row) {
        Map<String, @Nullable Object> values = layout.only(key).row(row).toMap();
        List<String> literals = new ArrayList<>();
        for (Column column : key) {
            byte[] stored = layout.value(row, column);
            if (SelectedReaders.needsNumber(column)) {
                literals.add(Long.toUnsignedString(LittleEndian.unsigned(stored, 0, stored.length)));
            } else if (!column.type().charset().isEmpty()) {
                literals.add(Sql.literal(column.type().charset(), stored));
            } else {
                literals.add(RowKey.literal(table, column.name(), requireNonNull(values.get(column.name()))));
            }
        }
        return new RowKey(literals);
    }
}
