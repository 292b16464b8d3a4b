package dev.tailrace.benchmarks.gtid;

import com.github.shyiko.mysql.binlog.GtidSet;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.MySqlGtid;
import dev.tailrace.domain.position.MySqlGtidSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Each library's own way to do each operation. */
public enum Library {
    TAILRACE {
        @Override
        Supplier<Object> task(Operation operation, Shape shape) {
            String text = shape.set();
            MySqlGtidSet set = MySqlGtidSet.parse(text);
            MySqlGtidSet overlapping = MySqlGtidSet.parse(shape.overlapping());
            MySqlGtidSet subset = MySqlGtidSet.parse(shape.subset());
            Gtid member = Gtid.parse(shape.member());
            Commits commits = new Commits(shape, operation);
            MySqlGtidSet[] growing = {set};
            return switch (operation) {
                case PARSE -> () -> MySqlGtidSet.parse(text);
                case PRINT -> set::toString;
                case ADD, ADD_IN_TURN ->
                    () -> growing[0] = growing[0].with(new MySqlGtid(commits.advance(), "", commits.number()));
                case CONTAINS -> () -> set.contains(member);
                case CONTAINS_ALL -> () -> set.containsAll(subset);
                case UNION -> () -> set.union(overlapping);
                case SUBTRACT -> () -> set.subtract(overlapping);
            };
        }
    },

    /** mysql-binlog-connector-java, whose set is changed in place. */
    CONNECTOR {
        @Override
        @Nullable
        Supplier<Object> task(Operation operation, Shape shape) {
            String text = shape.set();
            GtidSet set = new GtidSet(text);
            GtidSet subset = new GtidSet(shape.subset());
            GtidSet member = new GtidSet(shape.member());
            Commits commits = new Commits(shape, operation);
            return switch (operation) {
                case PARSE -> () -> new GtidSet(text);
                case PRINT -> set::toString;
                case ADD, ADD_IN_TURN ->
                    () -> {
                        set.addGtid(new com.github.shyiko.mysql.binlog.event.MySqlGtid(
                                commits.advance(), commits.number()));
                        return set;
                    };
                case CONTAINS -> () -> member.isContainedWithin(set);
                case CONTAINS_ALL -> () -> subset.isContainedWithin(set);
                case UNION, SUBTRACT -> null;
            };
        }
    },

    DEBEZIUM {
        @Override
        @Nullable
        Supplier<Object> task(Operation operation, Shape shape) {
            Function<String, io.debezium.connector.binlog.gtid.GtidSet> parse =
                    io.debezium.connector.mysql.gtid.MySqlGtidSet::new;
            String text = shape.set();
            var set = parse.apply(text);
            var overlapping = parse.apply(shape.overlapping());
            var subset = parse.apply(shape.subset());
            String member = shape.member();
            return switch (operation) {
                case PARSE -> () -> parse.apply(text);
                case PRINT -> set::toString;
                case CONTAINS -> () -> set.contains(member);
                case CONTAINS_ALL -> () -> subset.isContainedWithin(set);
                case SUBTRACT -> () -> set.subtract(overlapping);
                // Its with() is no union: it replaces the intervals of each UUID that the other set has.
                case ADD, ADD_IN_TURN, UNION -> null;
            };
        }
    };

    /** One call of the operation, on inputs prepared beforehand; null if the library lacks it. */
    abstract @Nullable Supplier<Object> task(Operation operation, Shape shape);
}
