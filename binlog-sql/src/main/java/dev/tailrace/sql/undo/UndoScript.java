package dev.tailrace.sql.undo;

import dev.tailrace.sql.script.ClientScript;
import java.util.List;
import dev.tailrace.sql.script.Literals;
import org.jspecify.annotations.Nullable;
import dev.tailrace.sql.script.RowStatements;
import dev.tailrace.sql.script.ScriptSession;
/** Lays out the script: what it does, its settings and preconditions, the rows last first, and a verdict. */
final class UndoScript {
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

    void write(boolean partial) {
        writeHead();
        new Preconditions(plan, script).write(partial);
        writeRows(plan.transactional());
        OrphanChecks orphans = new OrphanChecks(plan, script);
        if (orphans.areNeeded()) {
            section("No row may be left without its parent.");
            spool.readBackwards(trails, orphans);
        }
        writeCommit();
        if (!plan.afterCommit().isEmpty()) {
            section("Tables without transactions.");
            script.statement("SET autocommit = 1, @failure = IF(@ok, 'Undone only in part', @failure)");
            writeRows(plan.afterCommit());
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
        section("Each statement acts only while @ok is true. If one does not find its row as the binlog left it, all are rolled back.");
        script.comment("To leave a row as it is, delete its statement and the SET that follows it.");
        script.statement(ScriptSession.save() + ", @ok = FALSE, @failure = 'Nothing was changed', @row = 'the start'");
        script.statement("START TRANSACTION");
        // After a deadlock the transaction is gone, and no later statement may commit by itself.
        script.statement("SET " + ScriptSession.SETTINGS + ", autocommit = 0, @ok = TRUE");
    }

    private void writeRows(List<Trail> included) {
        RowStatements[] statements = new RowStatements[trails.size()];
        for (Trail trail : included) {
            statements[trail.number()] = new RowStatements(trail.today(), script, new Chain(trail.today()));
        }
        spool.readBackwards(trails, new RowSpool.Reader() {
            private @Nullable String heading;

            @Override
            public void heading(String text) {
                heading = text;
            }

            @Override
            public void row(Trail table, Literals before, Literals after) {
                RowStatements writer = statements[table.number()];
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
        script.statement("SET @done = @ok, @verdict = IF(@ok, " + done + ", IFNULL(CONCAT(@failure, '. Not as expected: ', @row), " + lost + "))");
        script.statement(ScriptSession.restore() + ", @ok = FALSE");
        script.statement("SELECT @verdict AS `Result`");
        script.failUnless("@done", "@verdict");
    }

    private void section(String title) {
        script.blankLine();
        script.comment(title);
    }
}
