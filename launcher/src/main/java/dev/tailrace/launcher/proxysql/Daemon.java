package dev.tailrace.launcher.proxysql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** Starts the supervisor script in a session of its own, and records its process id. */
final class Daemon {
    private static final Path FOLDER = Path.of("/tmp");
    private static final String NAME = "proxysql_mysqlbinlog";

    private final Flags flags;
    private final Path supervisorScript;

    Daemon(Flags flags, Path supervisorScript) {
        this.flags = flags;
        this.supervisorScript = supervisorScript;
    }

    /** @param arguments for each worker, encoded as {@link BinlogReader} reads them */
    void start(String arguments) {
        List<Path> pidFiles = pidFiles();
        Path log = FOLDER.resolve(flags.text(Flag.LOG_FILE).orElse(NAME + ".log"));
        List<String> command = new ArrayList<>(List.of("setsid", supervisorScript.toString()));
        pidFiles.forEach(file -> command.add(file.toString()));
        try {
            Files.write(log, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new ConfigurationException("Cannot write the log file " + log + ". Name another with -L.", e);
        }
        try {
            Process supervisor = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                    .start();
            // The supervisor waits for its arguments, and leaves if none come.
            try (OutputStream input = supervisor.getOutputStream()) {
                for (Path file : pidFiles) {
                    record(supervisor.pid(), file);
                }
                input.write((arguments + "\n").getBytes(US_ASCII));
            }
        } catch (IOException e) {
            throw new TailraceException("Cannot start the daemon: " + e.getMessage() + ". Run with -f instead.", e);
        }
    }

    /**
     * One file for each port. The first reader on a host also takes the original's single file, which scripts expect.
     */
    private List<Path> pidFiles() {
        String listen =
                flags.text(Flag.LISTEN).orElse(Translation.DEFAULT_LISTEN).strip();
        String port = listen.substring(listen.lastIndexOf(':') + 1);
        Path own = flags.text(Flag.PID_FILE).map(Path::of).orElse(FOLDER.resolve(NAME + "." + port + ".pid"));
        if (namesLiveReader(own)) {
            throw new TailraceException("A reader is already running, with its process id in " + own
                    + ". Stop it, or give this one another port.");
        }
        Path classic = FOLDER.resolve(NAME + ".pid");
        boolean classicIsFree = !namesLiveReader(classic) && (Files.notExists(classic) || Files.isWritable(classic));
        return !flags.has(Flag.PID_FILE) && classicIsFree ? List.of(own, classic) : List.of(own);
    }

    /** After a crash, the recorded id may have passed to some other program. */
    private static boolean namesLiveReader(Path pidFile) {
        try {
            return ProcessHandle.of(
                            Long.parseLong(Files.readString(pidFile, ISO_8859_1).strip()))
                    .flatMap(process -> process.info().commandLine())
                    .filter(command -> command.contains("proxysql_binlog_"))
                    .isPresent();
        } catch (IOException | NumberFormatException missingOrDamaged) {
            return false;
        }
    }

    /** The file is made anew, so that a link planted in a shared folder is not followed. */
    private static void record(long pid, Path file) {
        try {
            Files.deleteIfExists(file);
            Files.writeString(file, pid + "\n", StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new ConfigurationException(
                    "Cannot write the pid file " + file + ". Name another with --pid-file.", e);
        }
    }
}
