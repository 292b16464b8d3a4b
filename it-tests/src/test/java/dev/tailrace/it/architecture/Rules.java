package dev.tailrace.it.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.lang.ArchRule;
import java.util.stream.Stream;

/** The architecture: what each module may use. A module is a package under {@code dev.tailrace}. */
enum Rules {
    DOMAIN(classes()
            .that()
            .resideInAPackage(module("domain"))
            .should()
            .onlyDependOnClassesThat()
            .resideInAnyPackage(module("domain"), "java..", "org.jspecify.annotations")),
    SCHEMA(mayUse("schema", "domain")),
    TLS(mayUse("tls", "domain")),
    FORMAT(mayUse("format", "domain", "schema")),
    CLIENT(mayUse("client", "domain", "tls")),
    SOURCE_CORE(mayUse("source.core", "domain", "schema", "format", "client")),
    SOURCE_MYSQL(mayUse("source.mysql", "domain", "schema", "format", "client", "source.core")),
    SOURCE_MARIADB(mayUse("source.mariadb", "domain", "schema", "format", "client", "source.core")),
    ENGINE(mayUse("engine", "domain", "schema.sql")),
    JSON(mayUse("json", "domain")),
    SQL(mayUse("sql", "domain")),
    CONTRACT(mayUse("contract", "domain")),
    KAFKA_CHECKPOINT(mayUse("kafka", "domain")),
    MIGRATION(mayUse("migration", "domain")),
    SINKS(mayUse("sink", "domain", "json", "sql", "tls", "client", "kafka")),
    CONNECT(mayUse("connect", "domain", "engine", "json", "kafka", "migration")),
    LAUNCHER(mayUse("launcher", "domain", "engine", "sql", "migration")),

    SINKS_ARE_INDEPENDENT(slices().matching("dev.tailrace.sink.(*)..").should().notDependOnEachOther()),
    NO_PACKAGE_CYCLES(slices().matching("dev.tailrace.(**)").should().beFreeOfCycles()),
    /** So that a new module cannot go without a rule. */
    NO_OTHER_MODULES(classes()
            .should()
            .resideInAnyPackage(modules(
                    "domain",
                    "schema",
                    "tls",
                    "format",
                    "client",
                    "source.core",
                    "source.mysql",
                    "source.mariadb",
                    "engine",
                    "json",
                    "sql",
                    "contract",
                    "kafka",
                    "migration",
                    "sink",
                    "connect",
                    "launcher")));

    final ArchRule rule;

    Rules(ArchRule rule) {
        this.rule = rule;
    }

    private static ArchRule mayUse(String module, String... others) {
        return classes()
                .that()
                .resideInAPackage(module(module))
                .should()
                .onlyDependOnClassesThat(resideOutsideOfPackage("dev.tailrace..")
                        .or(resideInAnyPackage(module(module)))
                        .or(resideInAnyPackage(modules(others))));
    }

    private static String module(String name) {
        return "dev.tailrace." + name + "..";
    }

    private static String[] modules(String... names) {
        return Stream.of(names).map(Rules::module).toArray(String[]::new);
    }
}
