package dev.tailrace.launcher.init;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.ServerReport;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.settings.Address;
import dev.tailrace.domain.source.Source;
import dev.tailrace.domain.source.SourceSettings;
import dev.tailrace.engine.filter.TablePatterns;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.launcher.check.Checkup;
import dev.tailrace.launcher.login.ConnectionOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The steps of {@code tailrace init}. It changes nothing on any server, and writes its files only at the end. */
public final class Setup {
    private final Source binlogs = Sources.load();
    private final Block source = new Block();
    private final Block sink = new Block();
    private final Dialogue dialogue;
    private final Destination destination;
    private final Trust trust;
    private final Remedies remedies;
    private final SinkQuestions questions;

    public Setup(Dialogue dialogue, Path file) {
        this.dialogue = dialogue;
        destination = new Destination(file);
        trust = new Trust(dialogue, binlogs, destination);
        remedies = new Remedies(dialogue);
        questions = new SinkQuestions(dialogue, sink);
    }

    /** Takes what flags have answered. A setting is a sink's {@code KEY=VALUE}. */
    public Setup given(ConnectionOptions flags, List<String> include, List<String> settings) {
        flags.address(SourceSettings.PORT).ifPresent(source::setAddress);
        flags.port().filter(any -> !source.has("port")).ifPresent(port -> source.set("port", port));
        flags.user().ifPresent(user -> source.set("user", user));
        String password = flags.password(null);
        if (password != null) {
            source.setPassword(password);
        }
        flags.tlsMode()
                .ifPresent(mode -> source.set(
                        "tls.mode", mode.name().toLowerCase(Locale.ROOT).replace('_', '-')));
        flags.tlsCa().ifPresent(ca -> source.set("tls.ca", ca.toAbsolutePath().toString()));
        flags.tlsFingerprint().ifPresent(pin -> source.set("tls.fingerprint", pin.toString()));
        if (!include.isEmpty()) {
            TablePatterns.check(include);
            sink.set("include", include);
        }
        settings.forEach(sink::assign);
        return this;
    }

    /**
     * @param chosen null to ask
     * @return whether the configuration has passed the check
     */
    public boolean run(@Nullable SinkKind chosen, boolean force) {
        if (dialogue.isInteractive()) {
            dialogue.say("This writes " + destination.file() + ". It changes nothing on the server, but prints what an"
                    + " administrator has to do there. Enter takes the answer in brackets, and Ctrl-C gives up.");
        }
        destination.claim(dialogue, force);
        askServer();
        SinkKind kind = chosen != null ? chosen : questions.kind();
        askAccount();
        Draft draft = new Draft(destination, source, kind, sink);
        boolean ready;
        if (kind == SinkKind.PROXYSQL) {
            questions.details(kind);
            ready = untilPassing(source, () -> checkServer(draft));
        } else {
            Draft server = Draft.ofServer(destination, source);
            ready = untilPassing(source, () -> checkServer(server));
            if (!sink.has("include")) {
                questions.tables(kind, ready ? databases() : List.of());
            }
            questions.details(kind);
            ready = untilPassing(sink, ready ? () -> checkSink(draft) : () -> loadOnly(draft)) && ready;
        }
        finish(draft, ready);
        return ready;
    }

    private void askServer() {
        if (source.has("host")) {
            return;
        }
        int port = source.has("port") ? Integer.parseInt(source.text("port")) : SourceSettings.PORT;
        source.setAddress(dialogue.ask(
                "The MySQL or MariaDB server to follow",
                "localhost:" + port,
                "--host",
                answer -> answering(address(answer, port))));
    }

    static Address address(String answer, int defaultPort) {
        return ConnectionOptions.parseAddress(answer, defaultPort)
                .orElseThrow(() -> new ConfigurationException("Type a name or an address, as HOST or HOST:PORT."));
    }

    /** A slip is best caught before the other questions. */
    private Address answering(Address address) {
        Block server = new Block();
        server.setAddress(address);
        try {
            binlogs.presentedCertificate(Draft.settingsOf(destination, server));
        } catch (TransientException e) {
            throw new ConfigurationException(e.getMessage() + " Check the host and port, and that the server runs.");
        } catch (ConfigurationException e) {
            throw e;
        } catch (TailraceException e) {
            // Something answers. The check explains the rest, once the account is known.
        }
        return address;
    }

    private void askAccount() {
        if (!source.has("user")) {
            source.set("user", dialogue.ask("Tailrace's account there", "tailrace", "--user", Function.identity()));
        }
        if (source.has(Block.PASSWORD)) {
            return;
        }
        if (!dialogue.isInteractive()) {
            throw new ConfigurationException("There is no terminal to ask on. Set TAILRACE_PASSWORD.");
        }
        dialogue.say("If the account does not exist yet, press Enter to have a password made up for it.");
        String typed = askPassword(source);
        source.setPassword(typed.isEmpty() ? remedies.makeUpPassword() : typed);
    }

    private String askPassword(Block server) {
        return dialogue.password(server.text("user") + "@" + server.text("host"));
    }

    private List<String> databases() {
        TablePatterns everything = new TablePatterns(List.of(), List.of());
        return binlogs.databases(Draft.settingsOf(destination, source)).stream()
                .filter(everything::admitsAnyIn)
                .toList();
    }

    /** Warnings wait for the last check, which would repeat them. */
    private List<Finding> checkServer(Draft draft) {
        trust.settle(source, "--tls-");
        List<Finding> findings = findings(draft);
        if (findings.stream().noneMatch(Finding::failed)) {
            findings.stream()
                    .filter(finding -> finding.topic().equals(ServerReport.CONNECTION))
                    .forEach(answer -> dialogue.good(answer.message() + " The account may read its binlog."));
        }
        return draft.kind() == SinkKind.PROXYSQL
                ? findings
                : findings.stream().filter(Finding::failed).toList();
    }

    private List<Finding> checkSink(Draft draft) {
        if (draft.kind() == SinkKind.MYSQL) {
            trust.settle(sink, "--set tls.");
        }
        return findings(draft);
    }

    private static List<Finding> loadOnly(Draft draft) {
        draft.load();
        return List.of();
    }

    private List<Finding> findings(Draft draft) {
        return Checkup.of(draft.load(), destination.file()).findings();
    }

    /**
     * Shows the fixes, and checks again when the user has applied them.
     *
     * @param block the one whose settings the user may change meanwhile
     * @return false if the user would rather go on. A configuration that does not even load cannot be gone on with.
     */
    private boolean untilPassing(Block block, Supplier<List<Finding>> check) {
        while (true) {
            boolean loads = true;
            try {
                List<Finding> problems = check.get().stream()
                        .filter(finding -> finding.verdict().compareTo(Finding.Verdict.WARNING) >= 0)
                        .toList();
                remedies.show(problems, source);
                if (problems.stream().noneMatch(Finding::failed)) {
                    return true;
                }
            } catch (ConfigurationException e) {
                if (!dialogue.isInteractive()) {
                    throw e;
                }
                dialogue.fail(String.valueOf(e.getMessage()));
                loads = false;
            }
            if (!dialogue.isInteractive()) {
                throw new TailraceException("Nothing was written. Fix the above, and run this again.");
            }
            if (!askToRetry(block, loads)) {
                return false;
            }
        }
    }

    private boolean askToRetry(Block block, boolean maySkip) {
        dialogue.say("Then press Enter. Or type KEY = VALUE to change a setting of the "
                + (block == source ? "source" : "sink")
                + (block.has(Block.PASSWORD) ? ", \"password\" to enter that again" : "")
                + (maySkip ? ", or \"skip\" to write the file as it is." : "."));
        return dialogue.ask("Check again", "", "", answer -> {
            if (maySkip && answer.equalsIgnoreCase("skip")) {
                return false;
            }
            if (block.has(Block.PASSWORD) && answer.equalsIgnoreCase(Block.PASSWORD)) {
                block.setPassword(askPassword(block));
            } else if (!answer.matches("(?i)|y|yes")) {
                block.assign(answer.replaceFirst("^source\\.", ""));
            }
            return true;
        });
    }

    private void finish(Draft draft, boolean ready) {
        Map<Path, String> files = draft.files();
        destination.write(files);
        List<String> passwords = files.keySet().stream()
                .filter(file -> !file.equals(destination.file()))
                .map(Path::toString)
                .toList();
        String written = "Wrote " + destination.file()
                + (passwords.isEmpty() ? "" : ", with the password" + (passwords.size() > 1 ? "s in " : " in "))
                + String.join(" and ", passwords) + ".";
        if (ready) {
            dialogue.good("The check passes. " + written + " Next, run:");
        } else {
            dialogue.warn(written + " It does not pass the check yet. When you have applied the fixes, run:");
        }
        dialogue.show(destination.nextCommands(draft.kind(), ready));
    }
}
