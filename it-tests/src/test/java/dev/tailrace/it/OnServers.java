package dev.tailrace.it;

import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ArgumentsSource;

/**
 * Runs a test once on each of these servers that {@code -Dservers} allows. The type of its first parameter says what it
 * gets: a fresh {@link Database} on the shared server, that {@link Server}, or the {@link ServerKind} to start its own.
 */
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "{0}", allowZeroInvocations = true, autoCloseArguments = false)
@ArgumentsSource(ServerArguments.class)
public @interface OnServers {
    ServerKind[] value();
}
