package dev.tailrace.connect.config;

import static dev.tailrace.domain.source.SourceSettings.MAX_SERVER_ID;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.CertificateFingerprint;
import dev.tailrace.domain.source.Start;
import dev.tailrace.engine.filter.TablePatterns;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.config.ConfigDef.Validator;
import org.apache.kafka.common.config.ConfigException;

/** Checks of single values. Each passes a missing one, which the definition itself reports if it is required. */
final class Validators {

    private Validators() {}

    static Validator hosts() {
        return of(List.class, hosts -> {
            require(!hosts.isEmpty(), "Name at least one server.");
            for (Object host : hosts) {
                require(
                        ConnectorSettings.address(host.toString()).isPresent(),
                        "List each server as HOST, HOST:PORT or [IPV6]:PORT.");
            }
        });
    }

    static Validator brokers() {
        return of(List.class, brokers -> require(!brokers.isEmpty(), "Name at least one broker."));
    }

    static Validator serverId() {
        return of(
                Long.class,
                id -> require(id >= 1 && id <= MAX_SERVER_ID, "It must be from 1 to " + MAX_SERVER_ID + "."));
    }

    /** Whether the file is there can be known only on the worker that gets the task. */
    static Validator path() {
        return of(
                String.class,
                path -> require(
                        !path.isEmpty() && Path.of(path).isAbsolute(), "Give an absolute path that every worker has."));
    }

    static Validator fingerprints() {
        return of(List.class, texts -> {
            require(!texts.isEmpty(), "List the certificates to trust, or remove it.");
            for (Object text : texts) {
                require(
                        CertificateFingerprint.parse(text.toString()).isPresent(),
                        "Each " + CertificateFingerprint.EXPECTED + ".");
            }
        });
    }

    static Validator patterns() {
        return of(List.class, Validators::checkPatterns);
    }

    static Validator includes() {
        return of(List.class, patterns -> {
            require(!patterns.isEmpty(), "Name some tables, or remove it to get them all.");
            checkPatterns(patterns);
        });
    }

    static Validator start() {
        return of(String.class, Start::parse);
    }

    static Validator unfitValues() {
        return of(String.class, choice -> require(choice.matches("(?i)stop|string"), "It must be stop or string."));
    }

    static Validator topic() {
        return of(
                String.class,
                name -> require(
                        name.matches("(?!\\.+$)[\\w.-]{1,200}"),
                        "Use up to 200 letters, digits, dots, dashes and underscores."));
    }

    private static void checkPatterns(List<?> patterns) {
        TablePatterns.check(patterns.stream().map(Object::toString).toList());
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    private static <T> Validator of(Class<T> type, Consumer<T> check) {
        return (key, value) -> {
            try {
                if (value != null) {
                    check.accept(type.cast(value));
                }
            } catch (IllegalArgumentException | ConfigurationException e) {
                throw new ConfigException(key, value, e.getMessage());
            }
        };
    }
}
