package dev.tailrace.engine.rules;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.domain.table.UniqueKey;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table's columns as the sink sees them. Immutable. */
final class MaskedColumns {
    private static final DataType HASHED = new DataType(TypeName.CHAR, HashKey.DIGITS, 0, false, "ascii", List.of());
    private static final Set<TypeName> CAN_BE_CUT = EnumSet.range(TypeName.CHAR, TypeName.LONGBLOB);

    final Table table;
    final @Nullable HashKey hashKey;
    // By the index of the stored column.
    final Mask[] masks;
    final @Nullable Column[] shown;
    /** By the index of the shown column. */
    final List<Column> stored = new ArrayList<>();

    /** @param key the stored columns that are to be the primary key. If one does not keep rows apart, there is none. */
    MaskedColumns(Table source, TableRules rules, List<Column> key, @Nullable HashKey hashKey) {
        this.hashKey = hashKey;
        masks = source.columns().stream()
                .map(column -> rules.maskOf(column.name()))
                .toArray(Mask[]::new);
        shown = new Column[masks.length];
        List<Column> columns = new ArrayList<>();
        for (Column column : source.columns()) {
            Mask mask = masks[column.index()];
            if (mask.kind() != Mask.Kind.DROP) {
                Column masked = new Column(
                        columns.size(),
                        column.name(),
                        typeOf(column.type(), mask),
                        column.nullable() || mask.kind() == Mask.Kind.BLANK);
                shown[column.index()] = masked;
                columns.add(masked);
                stored.add(column);
            }
        }
        List<Column> shownKey = key.stream().allMatch(column -> masks[column.index()].keepsApart())
                ? key.stream()
                        .map(column -> requireNonNull(shown[column.index()]))
                        .toList()
                : List.of();
        Table bare = new Table(source.name(), columns, shownKey, source.typed())
                .withDetails(name -> detailsOf(source.named(name).details(), rules, key.equals(source.primaryKey())));
        table = source.omitsGeneratedColumns() ? bare.omittingGeneratedColumns() : bare;
    }

    static boolean canBeCut(Column column) {
        return CAN_BE_CUT.contains(column.type().name());
    }

    private static DataType typeOf(DataType type, Mask mask) {
        return switch (mask.kind()) {
            case HASH -> HASHED;
            // A cut may end in a space, which a CHAR would lose.
            case TRUNCATE ->
                new DataType(
                        type.name() == TypeName.CHAR ? TypeName.VARCHAR : type.name(),
                        Math.min(type.length(), mask.length()),
                        type.scale(),
                        type.unsigned(),
                        type.charset(),
                        type.labels());
            default -> type;
        };
    }

    private static TableDetails detailsOf(TableDetails details, TableRules rules, boolean ownKey) {
        List<ColumnDetails> columns = new ArrayList<>();
        for (ColumnDetails column : details.columns()) {
            // A default is a value of the column too.
            switch (rules.maskOf(column.name()).kind()) {
                case NONE -> columns.add(column);
                case TRUNCATE ->
                    columns.add(new ColumnDetails(
                            column.name(), ColumnDetails.ValueSource.UNKNOWN, null, column.collation()));
                case HASH ->
                    columns.add(new ColumnDetails(column.name(), ColumnDetails.ValueSource.UNKNOWN, null, "ascii_bin"));
                case BLANK ->
                    columns.add(
                            new ColumnDetails(column.name(), ColumnDetails.ValueSource.NONE, "", column.collation()));
                case DROP -> {}
            }
        }
        List<UniqueKey> unique = details.uniqueKeys();
        List<ForeignKey> foreign = details.foreignKeys();
        return new TableDetails(
                columns,
                unique == null
                        ? null
                        : unique.stream()
                                .filter(key -> ownKey || !key.name().equals("PRIMARY"))
                                .filter(key -> key.columns().stream()
                                        .map(rules::maskOf)
                                        .allMatch(Mask::keepsApart))
                                .map(key -> withWholeHashes(key, rules))
                                .toList(),
                foreign == null
                        ? null
                        : foreign.stream()
                                .filter(key -> key.columns().stream()
                                        .map(rules::maskOf)
                                        .allMatch(Mask.NONE::equals))
                                .toList(),
                details.indexes().stream()
                        .filter(index ->
                                index.columns().stream().map(rules::maskOf).allMatch(Mask::keepsApart))
                        .toList());
    }

    private static UniqueKey withWholeHashes(UniqueKey key, TableRules rules) {
        List<Integer> prefixes = IntStream.range(0, key.prefixes().size())
                .mapToObj(i -> rules.maskOf(key.columns().get(i)).equals(Mask.HASH)
                        ? 0
                        : key.prefixes().get(i))
                .toList();
        return new UniqueKey(key.name(), key.columns(), prefixes, key.expressions());
    }
}
