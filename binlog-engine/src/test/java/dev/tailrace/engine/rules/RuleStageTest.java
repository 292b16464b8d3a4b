package dev.tailrace.engine.rules;

import static dev.tailrace.domain.change.SchemaChange.Kind.ALTER_TABLE;
import static dev.tailrace.domain.change.SchemaChange.Kind.RENAME_TABLE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.change.Cascade;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.StatementContext;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.ForeignKey.Action;
import dev.tailrace.domain.table.Reference;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleStageTest {
    private static final Transaction TRANSACTION = new Transaction(null, new FilePosition("binlog.000001", 4), 1, 0);

    private final Map<String, byte[]> stored = new HashMap<>();
    private final List<ChangeEvent> delivered = new ArrayList<>();
    private final List<TableName> stale = new ArrayList<>();
    private AppliedRules rules;
    private RuleStage stage;

    @Test
    void whenTwoColumnsSwapNamesAMaskCoversBothAndKeepFollowsItsOwn() {
        start(Rule.table("d.masked").blank("a"), Rule.table("d.kept").keep("id", "a"));
        for (String name : List.of("masked", "kept")) {
            alter(table(name, "id", "a", "b"), table(name, "id", "b", "a"));
        }

        assertThat(insert(table("masked", "id", "b", "a"))).isEqualTo("{id=0, b=null, a=null}");
        assertThat(insert(table("kept", "id", "b", "a"))).isEqualTo("{id=0, b=1}");
    }

    @Test
    void aNameThatFitsTwoColumnsStopsTheSink() {
        start(Rule.table("d.named").keep("id", "sira"), Rule.table("d.other").keep("id"));

        assertThatThrownBy(() -> insert(table("named", "id", "sira", "sıra")))
                .hasMessageContaining("cannot tell the columns sira and sıra");
        assertThat(insert(table("other", "id", "sira", "sıra"))).isEqualTo("{id=0}");
    }

    @Test
    void aMaskCanNameAllColumnsWithADottedEnding() {
        start(Rule.table("d.*").drop("?*.ssn"));

        assertThat(insert(table("t", "id", "ssn", "user.SSN", "a.b.ssn", "a.ssn2")))
                .isEqualTo("{id=0, ssn=1, a.ssn2=4}");
    }

    @Test
    void aRenameCountsOnlyOnceItsBoundaryHasPassedAndThenOutlastsARestart() {
        Rule rule = Rule.table("d.t*").keep("id", "a");
        start(rule);
        Table before = table("t", "id", "a");
        Table after = table("t", "id", "b");
        stage.redefine(List.of(change(before, after)));
        rules.rollBack();
        assertThat(insert(before)).isEqualTo("{id=0, a=1}");

        alter(before, after);
        start(rule);

        assertThat(insert(after)).isEqualTo("{id=0, b=1}");
    }

    @Test
    void aTableThatIsSwappedInWithoutTheColumnStopsTheSinkEvenUnderAPattern() {
        start(Rule.table("d.*").drop("email"));
        Table old = table("t", "id", "email");
        insert(old);
        Table swapped = table("t", "id", "mail");
        stage.redefine(
                List.of(change(old, table("t_was", "id", "email")), change(table("t_next", "id", "mail"), swapped)));

        assertThatThrownBy(() -> insert(swapped)).hasMessageContaining("d.t has no column email");
        assertThat(insert(table("unrelated", "id", "mail"))).isEqualTo("{id=0, mail=1}");
    }

    @Test
    void ddlThatBringsOtherRulesOrRewritesWhatTheyReadChangesRows() {
        start(Rule.table("d.filtered").where("a > 0"), Rule.table("d.hashed").hash("a"));
        Table plain = table("plain", "id", "a");
        Table filtered = table("filtered", "id", "a");
        Table hashed = table("hashed", "id", "a");

        assertThat(effectsOf(change(filtered, table("filtered", "id", "b")))).isEmpty();
        assertThat(effectsOf(change(table("filtered", "id", "b"), filtered).with(RowEffect.VALUES_CHANGED)))
                .contains(RowEffect.ROWS_ADDED_OR_REMOVED);
        assertThat(effectsOf(change(plain, filtered))).contains(RowEffect.ROWS_ADDED_OR_REMOVED);
        assertThat(effectsOf(change(plain, hashed))).contains(RowEffect.UNKNOWN);
        assertThat(effectsOf(change(hashed, table("elsewhere", "id", "a")))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "parent, hash id, child grandchild",
        "child, blank parent, child grandchild",
        "child, where parent > 0, child grandchild",
        "child, where id > 5, grandchild",
        "child, drop other, ''",
        "parent, where id = 0, ''"
    })
    void aMirrorReplaysOnlyTheKeysThatItsRowsCanFollow(String table, String rule, String inexact) {
        String[] words = rule.split(" ", 2);
        Rule bare = Rule.table("d." + table);
        start(
                switch (words[0]) {
                    case "hash" -> bare.hash(words[1]);
                    case "blank" -> bare.blank(words[1]);
                    case "drop" -> bare.drop(words[1]);
                    default -> bare.where(words[1]);
                });

        deleteParent();

        Cascade cascade = ((RowChange) delivered.get(0)).cascade();
        assertThat(cascade.inexact().stream().map(TableName::table).sorted().collect(joining(" ")))
                .isEqualTo(inexact);
        assertThat(cascade.references().values().stream().flatMap(List::stream).map(Reference::child))
                .allMatch(child -> child.equals(rules.viewOf(child).table()));
    }

    @Test
    void aChildWithoutDeletesGetsNoneFromACascade() {
        start(Rule.table("d.grandchild").operations(ChangeType.INSERT, ChangeType.UPDATE));

        deleteParent();

        Cascade cascade = ((RowChange) delivered.get(0)).cascade();
        assertThat(cascade.inexact()).isEmpty();
        assertThat(cascade.referencesTo(new TableName("d", "child")))
                .extracting(each -> each.key().onDelete())
                .containsExactly(Action.RESTRICT);
    }

    @Test
    void theCascadeOfARowThatIsLeftOutMakesItsTablesStale() {
        start(Rule.table("d.parent").where("id = 99"));

        deleteParent();

        assertThat(delivered).isEmpty();
        assertThat(stale).extracting(TableName::table).containsExactly("child", "grandchild");
    }

    @Test
    void onlyTheCopiesThatAChangedRuleShapesAreOutdated() {
        Rule same = Rule.table("d.same").drop("a", "b");
        start(same, Rule.table("d.edited").drop("a"), Rule.table("d.removed").drop("a"));
        alter(table("removed", "id", "a"), table("renamed", "id", "a"));

        start(
                Rule.table("D.same").drop("B").drop("?a"),
                Rule.table("d.edited").blank("a"),
                Rule.table("d.added").where("a = 1"),
                Rule.table("d.lazy").withoutSnapshot());

        assertThat(Stream.of("same", "edited", "removed", "renamed", "added", "lazy", "other")
                        .filter(name -> rules.outdateCopyOf(new TableName("d", name))))
                .containsExactly("edited", "removed", "renamed", "added");
    }

    @ParameterizedTest
    @CsvSource({
        "_t_gho, t",
        "_t_20270101120000_del, t",
        "__t_new, _t t",
        "_t_old, t",
        "lhmn_t, t",
        "t_new, ''",
        "_t_ghc, ''"
    })
    void aShadowIsKnownByItsName(String name, String originals) {
        assertThat(ShadowTables.originalsOf(new TableName("d", name)).stream()
                        .map(TableName::table)
                        .collect(joining(" ")))
                .isEqualTo(originals);
    }

    private void start(Rule... all) {
        rules = new AppliedRules(new Rules(List.of(all), new byte[] {1}, true), new Checkpoint() {
            @Override
            public Set<String> keys() {
                return stored.keySet();
            }

            @Override
            public byte[] get(String key) {
                return stored.get(key);
            }
        });
        stage = new RuleStage(rules, true, (change, size) -> delivered.add(change), stale::add);
    }

    private void alter(Table before, Table after) {
        stage.redefine(List.of(change(before, after)));
        stage.endTransaction().forEach(entry -> stored.compute(entry.key(), (key, old) -> entry.value()));
    }

    private Set<RowEffect> effectsOf(SchemaChange change) {
        stage.redefine(List.of(change));
        stage.accept(
                new StatementChange(
                        ChangeType.DDL,
                        "d",
                        change.newName().table(),
                        "",
                        change.after(),
                        StatementContext.NONE,
                        TRANSACTION,
                        0,
                        0,
                        false,
                        change),
                1);
        return ((StatementChange) delivered.get(delivered.size() - 1))
                .schemaChange()
                .rowEffects();
    }

    /** Each column keeps its place. */
    private static SchemaChange change(Table before, Table after) {
        Map<String, String> kept = new HashMap<>();
        after.columns()
                .forEach(column -> kept.put(
                        column.name(), before.columns().get(column.index()).name()));
        return new SchemaChange(
                before.name().equals(after.name()) ? ALTER_TABLE : RENAME_TABLE,
                before.name(),
                after.name(),
                before,
                after,
                kept,
                Set.of());
    }

    private String insert(Table table) {
        stage.accept(
                new RowChange(ChangeType.INSERT, table, null, new Counting(table), null, TRANSACTION, 0, 0, 0, false),
                1);
        return ((RowChange) delivered.get(delivered.size() - 1)).after().toString();
    }

    private void deleteParent() {
        Table parent = table("parent", "id");
        Table child = table("child", "id", "parent", "other");
        Table grandchild = table("grandchild", "id", "child");
        Cascade cascade = new Cascade(
                List.of(child.name(), grandchild.name()),
                Set.of(),
                Map.of(
                        parent.name(),
                        List.of(reference(child, parent)),
                        child.name(),
                        List.of(reference(grandchild, child))),
                false);
        stage.accept(
                new RowChange(
                        ChangeType.DELETE,
                        parent,
                        new Counting(parent),
                        null,
                        null,
                        TRANSACTION,
                        0,
                        0,
                        0,
                        false,
                        cascade),
                1);
    }

    private static Reference reference(Table child, Table parent) {
        return new Reference(
                child,
                new ForeignKey(
                        "",
                        List.of(parent.name().table()),
                        parent.name(),
                        List.of("id"),
                        Action.CASCADE,
                        Action.CASCADE));
    }

    private static Table table(String name, String... names) {
        List<Column> columns = IntStream.range(0, names.length)
                .mapToObj(i -> new Column(i, names[i], DataType.of(TypeName.INT), false))
                .toList();
        return new Table(new TableName("d", name), columns, columns.subList(0, 1), true);
    }

    /** Each value is its column's index. */
    private record Counting(Table table) implements Row {
        @Override
        public void accept(ValueVisitor visitor) {
            table.columns().forEach(column -> visitor.visitLong(column, column.index()));
        }

        @Override
        public String toString() {
            return toMap().toString();
        }
    }
}
