package dev.tailrace.sink.sql.destination;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a change to the target's tables. Where DDL commits by itself, a crash can leave it unknown whether a step ran.
 * So a step is either one transaction, or safe to repeat, or has a witness.
 *
 * @param witness a table whose definition the step changes, unless repeating it would do no harm
 */
public record Step(List<String> statements, @Nullable TargetName witness) {
    public static Step of(String... statements) {
        return new Step(List.of(statements), null);
    }

    public static Step changing(TargetName witness, String statement) {
        return new Step(List.of(statement), witness);
    }
}
