package dev.tailrace.sql.undo;

import dev.tailrace.sql.script.ClientScript;
import dev.tailrace.sql.script.Literals;
import dev.tailrace.sql.script.RowStatements;
import dev.tailrace.sql.script.ScriptSession;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays out the script: what it does, its settings and preconditions, the rows last first, and a verdict. */
final class UndoScript {
    private static final String UNCHANGED = "Nothing was changed";

    private final UndoPlan plan;
    private final RowSpool spool;
    private final List<Trail> trails;
    private final ClientScript script;

    /** @param trails by their numbers */
    UndoScript(UndoPlan plan, RowSpool spool, List<Trail> trails, ClientScript script) {
        this.plan = plan;
        this.spool = spool;
        this.trails = trails;
        this.script = script;
    }

    void write() {
        writeHead();
        new Preconditions(plan, script).write();
        Map<Trail, RowStatements> statements = statementsFor(plan.transactional());
        writeRows(statements);
        if (plan.checksResult()) {
            section("Triggers have fired, so the rows are read back.");
            setFailure(
                    UNCHANGED
                            + ", since a trigger would alter the result. Leave out the tables that it writes, drop it meanwhile, or pass --partial");
            new ResultChecks(statements, plan.transactional()).write(reader -> spool.readBackwards(trails, reader));
            setFailure(UNCHANGED);
        }
        OrphanChecks orphans = new OrphanChecks(plan, script);
        if (orphans.areNeeded()) {
            section("No row may be left without its parent.");
            spool.readBackwards(trails, orphans);
        }
        writeCommit();
        if (!plan.afterCommit().isEmpty()) {
            section("Tables without transactions.");
            script.statement("SET autocommit = 1");
            setFailure("Undone only in part");
            writeRows(statementsFor(plan.afterCommit()));
        }
        writeVerdict();
        script.flush();
    }

    private void writeHead() {
        plan.summary().forEach(script::comment);
        if (!plan.gaps().isEmpty()) {
            script.comment("This undo is partial:");
            plan.gaps().forEach(gap -> script.comment("  " + gap));
        }
        section(
                "Each statement acts only while @ok is true. If one does not find its row as the binlog left it, all are rolled back.");
        script.comment("To leave a row as it is, delete its statement and the SET that follows it.");
        script.statement(ScriptSession.save() + ", @ok = FALSE, @failure = '" + UNCHANGED + "', @row = 'the start'");
        script.statement("START TRANSACTION");
        // After a deadlock the transaction is gone, and no later statement may commit by itself.
        script.statement("SET " + ScriptSession.SETTINGS + ", autocommit = 0, @ok = TRUE");
    }

    /** How the verdict begins if a later statement is the first to fail. */
    private void setFailure(String text) {
        script.statement("SET @failure = IF(@ok, '" + text + "', @failure)");
    }

    private Map<Trail, RowStatements> statementsFor(List<Trail> included) {
        Map<Trail, RowStatements> statements = new HashMap<>();
        included.forEach(
                trail -> statements.put(trail, new RowStatements(trail.today(), script, new Chain(trail.today()))));
        return statements;
    }

    private void writeRows(Map<Trail, RowStatements> statements) {
        spool.readBackwards(trails, new RowSpool.Reader() {
            private @Nullable String heading;

            @Override
            public void heading(String text) {
                heading = text;
            }

            @Override
            public void row(Trail table, Literals before, Literals after) {
                RowStatements writer = statements.get(table);
                if (writer != null) {
                    if (heading != null) {
                        section(heading);
                        heading = null;
                    }
                    writer.write(after, before);
                }
            }
        });
    }

    private void writeCommit() {
        section("COMMIT only if every row was as expected.");
        script.execute("IF(@ok, 'COMMIT AND NO CHAIN NO RELEASE', 'DO 0')");
        script.statement("SET @row = IF(@ok, 'the COMMIT', @row), @ok = @ok AND ROW_COUNT() = 0");
        script.statement("ROLLBACK AND NO CHAIN NO RELEASE");
    }

    private void writeVerdict() {
        String done = plan.gaps().isEmpty() ? "'Undone'" : "'Undone, apart from what the top of the script lists'";
        String lost = "'The connection was lost. Nothing was changed, unless that was at or after the COMMIT'";
        script.statement("SET @done = @ok, @verdict = IF(@ok, " + done
                + ", IFNULL(CONCAT(@failure, '. Not as expected: ', @row), " + lost + "))");
        script.statement(ScriptSession.restore() + ", @ok = FALSE");
        script.statement("SELECT @verdict AS `Result`");
        script.failUnless("@done", "@verdict");
    }

    private void section(String title) {
        script.blankLine();
        script.comment(title);
    }
}
