package dev.tailrace.sink.tarantool.tuple;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Reference;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.sink.tarantool.link.Packing;
import dev.tailrace.sink.tarantool.mapping.Layout;
import dev.tailrace.sink.tarantool.replay.CascadePlan;
import dev.tailrace.sink.tarantool.tuple.Targets.Target;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.msgpack.core.MessagePacker;

/** Encodes the cascades that follow one plan within one batch, as cascades.lua takes them. */
final class CascadeEncoder {
    private final CascadePlan plan;
    private final Targets targets;
    private final int firstNumber;
    private final List<Start> starts = new ArrayList<>();

    /** A key that refers to the changed row's table, with what puts the parent's values into the child's fields. */
    private record Start(int number, Reference reference, Target child, List<Integer> fields, FieldEncoder values) {}

    /** @param firstNumber of its foreign keys among those of the batch */
    CascadeEncoder(CascadePlan plan, Table parent, Targets targets, ZoneId zone, int firstNumber) {
        this.plan = plan;
        this.targets = targets;
        this.firstNumber = firstNumber;
        for (int number : keysReferringTo(parent.name())) {
            Reference reference = plan.replayed().get(number - firstNumber);
            Target child = targets.of(reference.childName());
            List<Integer> fields = child.member().fieldsOf(reference.key().columns());
            Map<Integer, String> columns = new HashMap<>();
            for (int part = 0; part < fields.size(); part++) {
                columns.put(fields.get(part), reference.key().parentColumns().get(part));
            }
            starts.add(new Start(
                    number, reference, child, fields, new FieldEncoder(parent, child.layout(), columns, zone)));
        }
    }

    int foreignKeys() {
        return plan.replayed().size();
    }

    /** What the plan means for its tables, whichever rows it reaches. */
    void encodeStandings(ChangeList changes) throws IOException {
        for (TableName table : plan.stale()) {
            changes.add("await_copy", targets.of(table).number(), 0);
        }
        List<Reference> deep =
                plan.replayed().stream().filter(plan::isBelowAnother).toList();
        for (Reference reference : deep) {
            MessagePacker out = changes.add(
                            "depend_on", targets.of(reference.childName()).number(), 1)
                    .packArrayHeader(deep.size());
            for (Reference other : deep) {
                out.packInt(targets.of(other.key().parent()).number());
            }
        }
    }

    void encode(RowChange change, ChangeList changes) throws IOException {
        Row before = requireNonNull(change.before());
        Row after = change.after();
        for (Start start : starts) {
            if (after != null && !changesAny(start.reference.key().parentColumns(), before, after)) {
                continue;
            }
            byte[][] old = start.values.encode(before);
            if (start.fields.stream().anyMatch(field -> old[field] == null)) {
                continue; // The cascade then counts the child as inexact if the key can have acted.
            }
            MessagePacker out = changes.add("cascade", start.child.number(), 3).packInt(start.number);
            packValues(out, start.fields, old);
            if (after == null) {
                out.packBoolean(false);
            } else {
                packValues(out, start.fields, start.values.encode(after.over(before)));
            }
        }
    }

    void packForeignKeys(MessagePacker out) throws IOException {
        for (Reference reference : plan.replayed()) {
            ForeignKey key = reference.key();
            Target child = targets.of(reference.childName());
            List<Integer> fields = child.member().fieldsOf(key.columns());
            out.packMapHeader(7).packString("child").packInt(child.number());
            out.packString("on_delete").packString(key.onDelete().name());
            out.packString("on_update").packString(key.onUpdate().name());
            Layout.packFields(out.packString("fields"), fields);
            Layout.packFields(
                    out.packString("parent_fields"),
                    plan.isBelowAnother(reference)
                            ? targets.of(key.parent()).member().fieldsOf(key.parentColumns())
                            : List.of());
            packForms(out.packString("forms"), reference, child.layout(), fields);
            List<Integer> below = keysReferringTo(reference.childName());
            out.packString("below").packArrayHeader(below.size());
            for (int number : below) {
                out.packInt(number);
            }
        }
    }

    private List<Integer> keysReferringTo(TableName parent) {
        return IntStream.range(0, foreignKeys())
                .filter(i -> plan.replayed().get(i).key().parent().equals(parent))
                .mapToObj(i -> firstNumber + i)
                .toList();
    }

    private static boolean changesAny(List<String> columns, Row before, Row after) {
        return columns.stream()
                .anyMatch(name -> before.differs(before.table().column(name).orElseThrow(), after));
    }

    private static void packValues(MessagePacker out, List<Integer> fields, byte[][] row) throws IOException {
        out.packArrayHeader(fields.size());
        for (int field : fields) {
            Packing.packLuaString(out, row[field]);
        }
    }

    /** For each binary column, how its field holds it. */
    private static void packForms(MessagePacker out, Reference reference, Layout layout, List<Integer> fields)
            throws IOException {
        out.packArrayHeader(fields.size());
        for (int part = 0; part < fields.size(); part++) {
            String column = reference.key().columns().get(part);
            TypeName type =
                    reference.child().column(column).orElseThrow().type().name();
            if (type == TypeName.BINARY || type == TypeName.VARBINARY) {
                out.packString(layout.space().types().getOrDefault(fields.get(part), "varbinary"));
            } else {
                out.packBoolean(false);
            }
        }
    }
}
