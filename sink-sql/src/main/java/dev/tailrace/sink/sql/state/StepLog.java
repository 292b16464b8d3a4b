package dev.tailrace.sink.sql.state;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.sink.sql.destination.Session;
import dev.tailrace.sink.sql.destination.Step;
import dev.tailrace.sink.sql.destination.TargetName;
import dev.tailrace.sql.Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Commits changes to tables together with the checkpoint that follows them. Where DDL commits by itself, the steps are
 * stored in that commit and run after it, so that whoever takes over can finish them.
 */
public record StepLog(Session session, StateTable state) {
    public void commitWith(List<Step> steps) {
        if (session.dialect().hasTransactionalDdl()) {
            steps.forEach(this::execute);
            session.commit();
            return;
        }
        Map<String, byte @Nullable []> stored = new TreeMap<>();
        for (Step step : steps) {
            stored.put(
                    String.format(Locale.ROOT, "%08d", stored.size()),
                    StateFormat.write(new StateFormat.StoredStep(step, null)));
        }
        state.put(StateTable.Kind.STEP, stored).forEach(session::execute);
        session.commit();
        stored.forEach((name, data) -> run(name, requireNonNull(data)));
    }

    /** Runs what an earlier connection left. */
    public void finish() {
        state.read(StateTable.Kind.STEP).forEach(this::run);
    }

    private void run(String name, byte[] data) {
        StateFormat.StoredStep stored = StateFormat.readStep(name, data);
        TargetName witness = stored.step().witness();
        String fingerprint =
                witness == null ? null : Names.hash(session.catalogue().fingerprint(witness), 32);
        if (witness == null) {
            execute(stored.step());
        } else if (stored.fingerprint() == null || stored.fingerprint().equals(fingerprint)) {
            commit(name, StateFormat.write(new StateFormat.StoredStep(stored.step(), fingerprint)));
            try {
                execute(stored.step());
            } catch (TransientException e) {
                throw e;
            } catch (TailraceException e) {
                // It has not run, and the operator's remedy may change the witness.
                commit(name, StateFormat.write(new StateFormat.StoredStep(stored.step(), null)));
                throw e;
            }
        }
        commit(name, null);
    }

    private void commit(String name, byte @Nullable [] data) {
        state.write(StateTable.Kind.STEP, name, data);
        session.commit();
    }

    private void execute(Step step) {
        step.statements().forEach(session::executeLong);
    }
}
