package dev.tailrace.launcher.init;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.settings.Address;
import dev.tailrace.domain.source.SourceSettings;
import dev.tailrace.engine.filter.TablePatterns;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks for what a sink cannot do without. A key that a flag has set is not asked for. */
final class SinkQuestions {
    private static final int POSTGRES_PORT = 5432;
    private static final int DATABASES_SHOWN = 40;
    private static final String ALL = "all";

    private final Dialogue dialogue;
    private final Block sink;

    SinkQuestions(Dialogue dialogue, Block sink) {
        this.dialogue = dialogue;
        this.sink = sink;
    }

    SinkKind kind() {
        List<SinkKind> kinds = List.of(SinkKind.values());
        if (dialogue.isInteractive()) {
            dialogue.say("What should Tailrace do with the binlog?");
            dialogue.show(kinds.stream()
                    .map(kind -> "%d  %-9s %s".formatted(kinds.indexOf(kind) + 1, kind.type(), kind.purpose()))
                    .toList());
        }
        return dialogue.ask(
                "Sink",
                SinkKind.STDOUT.type(),
                "--sink",
                answer -> kinds.stream()
                        .filter(kind -> answer.equalsIgnoreCase(kind.type())
                                || answer.equals(String.valueOf(kinds.indexOf(kind) + 1)))
                        .findFirst()
                        .orElseThrow(() -> new ConfigurationException("Type one of the numbers or names above.")));
    }

    void tables(SinkKind kind, List<String> databases) {
        if (dialogue.isInteractive()) {
            dialogue.say(
                    databases.isEmpty() ? "The account sees no database yet." : "The account sees these databases:");
            List<String> lines = new ArrayList<>();
            for (String name : databases.subList(0, Math.min(databases.size(), DATABASES_SHOWN))) {
                lines.add("%-2d %s".formatted(lines.size() + 1, name));
            }
            if (databases.size() > DATABASES_SHOWN) {
                lines.add("and " + (databases.size() - DATABASES_SHOWN) + " more");
            }
            dialogue.show(lines);
        }
        String question = "Databases to follow (numbers or names, with commas between)";
        sink.set("include", dialogue.ask(question, ALL, "--include", answer -> {
            if (kind != SinkKind.MYSQL || !answer.equalsIgnoreCase(ALL)) {
                return patterns(answer, databases);
            }
            // If the mirror is on the source's own server, a wildcard would have it copy its copies without end.
            if (databases.isEmpty()) {
                throw new ConfigurationException("Name the databases to copy, here or with --include.");
            }
            return databases.stream().map(TablePatterns::ofDatabase).toList();
        }));
    }

    /** A database's name wins over any other reading. A word with a dot is a pattern. */
    static List<String> patterns(String answer, List<String> databases) {
        if (answer.equalsIgnoreCase(ALL)) {
            return List.of("*.*");
        }
        List<String> patterns = Stream.of(answer.split(",", -1))
                .map(String::strip)
                .flatMap(item -> databases.contains(item) ? Stream.of(item) : Stream.of(item.split("\\s+", -1)))
                .filter(word -> !word.isEmpty())
                .map(word -> pattern(word, databases))
                .distinct()
                .toList();
        if (patterns.isEmpty()) {
            throw new ConfigurationException("Name at least one database, or type " + ALL + ".");
        }
        TablePatterns.check(patterns);
        return patterns;
    }

    private static String pattern(String word, List<String> databases) {
        if (databases.contains(word)) {
            return TablePatterns.ofDatabase(word);
        }
        if (word.matches("\\d{1,9}")) {
            int number = Integer.parseInt(word);
            if (number < 1 || number > databases.size()) {
                throw new ConfigurationException("No database has the number " + number + ".");
            }
            return TablePatterns.ofDatabase(databases.get(number - 1));
        }
        return word.contains(".") ? word : word + ".*";
    }

    void details(SinkKind kind) {
        switch (kind) {
            case STDOUT -> start();
            case POSTGRES -> {
                target("PostgreSQL", POSTGRES_PORT);
                ask("database", "Its database", null);
                account("a role that may CREATE in that database");
            }
            case MYSQL -> {
                target("MySQL or MariaDB", SourceSettings.PORT);
                // A name of its own is safe even if this is the source's server under another address.
                ask("target", "Name of each copy", "{database}_copy.{table}");
                account("an account that may create and change tables there, and in the database tailrace");
            }
            case KAFKA -> {
                if (!sink.has("bootstrap-servers")) {
                    sink.set(
                            "bootstrap-servers",
                            dialogue.ask(
                                    "Kafka's bootstrap servers",
                                    "localhost:9092",
                                    "--set bootstrap-servers=HOST:PORT",
                                    answer -> List.of(answer.split("[,\\s]+", 0))));
                }
                ask("server-name", "A name for this server, with which its topics begin", "db1");
                start();
            }
            case HTTP -> {
                ask("url", "The webhook's URL", null);
                start();
            }
            case PROXYSQL -> ask("listen", "Port for ProxySQL, on all addresses (or ADDRESS:PORT)", "6020");
        }
    }

    private void start() {
        if (!sink.has("start")) {
            boolean copy = dialogue.confirm("Deliver the rows that exist already, too?", "no", "--set start=snapshot");
            sink.set("start", copy ? "snapshot" : "latest");
        }
    }

    private void target(String product, int port) {
        if (!sink.has("host")) {
            String given = sink.has("port") ? sink.text("port") : String.valueOf(port);
            Address address = dialogue.ask(
                    "The " + product + " server to copy to",
                    "localhost:" + given,
                    "--set host=HOST",
                    answer -> Setup.address(answer, port));
            sink.setAddress(address);
        }
    }

    private void account(String needs) {
        if (!sink.has("user") && dialogue.isInteractive()) {
            dialogue.say("The mirror needs " + needs + ".");
        }
        ask("user", "The mirror's account", "mirror");
        if (sink.hasPasswordSource()) {
            return;
        }
        String given = System.getenv("TAILRACE_SINK_PASSWORD");
        sink.setPassword(given != null ? given : dialogue.password(sink.text("user") + "@" + sink.text("host")));
    }

    private void ask(String key, String question, @Nullable String fallback) {
        if (!sink.has(key)) {
            sink.set(key, dialogue.ask(question, fallback, "--set " + key + "=VALUE", Function.identity()));
        }
    }
}
