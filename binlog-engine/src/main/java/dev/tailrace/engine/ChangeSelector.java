package dev.tailrace.engine;

import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.Selection.Statements;
import dev.tailrace.domain.source.SnapshotOptions;
import dev.tailrace.engine.filter.TablePatterns;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.engine.rules.Rule;
import dev.tailrace.engine.rules.Rules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which changes to get. Immutable: each method returns a changed copy. */
public final class ChangeSelector {
    private final List<String> include;
    private final List<String> exclude;
    private final Statements statements;
    private final boolean originalSql;
    private final @Nullable Path schema;
    private final List<Rule> rules;
    private final byte @Nullable [] hashKey;

    private ChangeSelector(
            List<String> include,
            List<String> exclude,
            Statements statements,
            boolean originalSql,
            @Nullable Path schema,
            List<Rule> rules,
            byte @Nullable [] hashKey) {
        this.include = include;
        this.exclude = exclude;
        this.statements = statements;
        this.originalSql = originalSql;
        this.schema = schema;
        this.rules = rules;
        this.hashKey = hashKey;
    }

    /** The tables that match patterns such as {@code shop.*}; with none, all outside the server's own schemas. */
    public static ChangeSelector tables(String... patterns) {
        return new ChangeSelector(checked(patterns), List.of(), Statements.STOP, false, null, List.of(), null);
    }

    public ChangeSelector except(String... patterns) {
        List<String> all = new ArrayList<>(exclude);
        all.addAll(checked(patterns));
        return new ChangeSelector(include, all, statements, originalSql, schema, rules, hashKey);
    }

    /** A change that was logged without its rows comes as a STATEMENT event. Otherwise it is a failure. */
    public ChangeSelector withStatements() {
        return new ChangeSelector(include, exclude, Statements.DELIVER, originalSql, schema, rules, hashKey);
    }

    /** Row changes carry the statement that made them, where the server logs it. */
    public ChangeSelector withOriginalSql() {
        return new ChangeSelector(include, exclude, statements, true, schema, rules, hashKey);
    }

    /** @param dump CREATE statements, for tables whose definition is not otherwise known */
    public ChangeSelector withSchema(Path dump) {
        return new ChangeSelector(include, exclude, statements, originalSql, dump, rules, hashKey);
    }

    /** Leaves out or masks columns and rows. Every rule whose pattern matches a table applies. */
    public ChangeSelector withRules(Rule... more) {
        List<Rule> all = new ArrayList<>(rules);
        all.addAll(List.of(more));
        return new ChangeSelector(include, exclude, statements, originalSql, schema, all, hashKey);
    }

    /** The secret that {@link Rule#hash} needs. */
    public ChangeSelector withHashKey(byte[] key) {
        return new ChangeSelector(include, exclude, statements, originalSql, schema, rules, key.clone());
    }

    Rules toRules() {
        return new Rules(rules, hashKey, false);
    }

    Selection toSelection(@Nullable Path spillFolder, SnapshotOptions snapshots) {
        return new Selection(
                new TablePatterns(include, exclude),
                statements,
                originalSql,
                schema,
                spillFolder == null ? Sources.temporarySpillFolder() : spillFolder,
                snapshots);
    }

    private static List<String> checked(String... patterns) {
        TablePatterns.check(List.of(patterns));
        return List.of(patterns);
    }
}
