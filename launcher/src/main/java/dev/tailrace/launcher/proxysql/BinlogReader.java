package dev.tailrace.launcher.proxysql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.process.ExitStatus;
import dev.tailrace.launcher.process.Runner;
import dev.tailrace.launcher.process.Shutdown;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * {@code proxysql_binlog_reader}. A JVM cannot blank its own command line, so the script hands over the arguments on
 * stdin, where the process list does not show them: one line of hexadecimal, with a zero byte after each.
 */
public final class BinlogReader {
    private static final String NAME = "proxysql_binlog_reader";

    /** The script that keeps a daemon's worker running. */
    private static final String SUPERVISOR_SCRIPT = "tailrace.supervisor.script";

    /** Set for such a worker. */
    private static final String SUPERVISOR_PID = "TAILRACE_SUPERVISOR";

    private BinlogReader() {}

    public static void main(String[] unused) throws IOException {
        String encodedArguments = new String(System.in.readAllBytes(), US_ASCII).strip();
        Shutdown.exitAfter(() -> runAndReport(encodedArguments));
    }

    private static int runAndReport(String encodedArguments) {
        try {
            return run(encodedArguments);
        } catch (TailraceException e) {
            System.err.println(NAME + ": " + Translation.inFlags(requireNonNull(e.getMessage())));
            return ExitStatus.of(e);
        }
    }

    private static int run(String encodedArguments) {
        Flags flags;
        Config config;
        try {
            flags = Flags.parse(decode(encodedArguments));
            if (flags.has(Flag.HELP) || flags.has(Flag.VERSION)) {
                System.out.print(
                        flags.has(Flag.HELP)
                                ? Flag.usage()
                                : NAME + " version "
                                        + BinlogReader.class.getPackage().getImplementationVersion() + " (Tailrace)\n");
                return ExitStatus.OK;
            }
            config = Translation.of(flags);
        } catch (ConfigurationException e) {
            throw new ConfigurationException(
                    e.getMessage() + "\n\n" + Flag.usage().strip(), e);
        }
        Configuration configuration = Configuration.from(config, Path.of("").toAbsolutePath());

        String supervisor = System.getenv(SUPERVISOR_PID);
        if (supervisor != null) {
            endWith(Long.parseLong(supervisor));
        } else if (!flags.has(Flag.FOREGROUND)) {
            new Daemon(flags, Path.of(System.getProperty(SUPERVISOR_SCRIPT))).start(encodedArguments);
            return ExitStatus.OK;
        }
        return Runner.follow(configuration, Translation::inFlags);
    }

    private static List<String> decode(String hexadecimal) {
        String[] arguments = new String(HexFormat.of().parseHex(hexadecimal), UTF_8).split("\0", -1);
        return Arrays.asList(arguments).subList(0, arguments.length - 1);
    }

    /** A supervisor that was killed outright must not leave its worker holding the port. */
    @SuppressWarnings("FutureReturnValueIgnored") // The action ends the process.
    private static void endWith(long supervisor) {
        ProcessHandle.of(supervisor)
                .map(ProcessHandle::onExit)
                .orElse(CompletableFuture.completedFuture(null))
                .thenRun(() -> System.exit(ExitStatus.FAILED));
    }
}
