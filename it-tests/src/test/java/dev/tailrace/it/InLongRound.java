package dev.tailrace.it;

import dev.tailrace.it.server.ServerKind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The test runs on these of its servers only if {@code -Dservers} names them. It is for a case that is slow there, and whose
 * code another test runs on that flavour.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface InLongRound {
    ServerKind[] value();
}
