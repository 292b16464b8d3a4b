package dev.tailrace.launcher.init;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.check.Fix;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where the configuration and its passwords go. The packages' own file is written so that their service can run it. */
final class Destination {
    private static final Path SERVICE_FILE = Path.of("/etc/tailrace/tailrace.conf");
    private static final String SERVICE_STATE = "/var/lib/tailrace";
    private static final String SERVICE_USER = "tailrace";

    private final Path file;
    private final Set<Path> replaceable = new HashSet<>();

    Destination(Path file) {
        this.file = file;
    }

    Path file() {
        return file;
    }

    Path folder() {
        return requireNonNull(file.toAbsolutePath().getParent());
    }

    Path sourcePassword() {
        return beside(".password");
    }

    Path sinkPassword() {
        return beside(".sink-password");
    }

    private Path beside(String ending) {
        return file.resolveSibling(String.valueOf(file.getFileName()).replaceFirst("\\.conf$", "") + ending);
    }

    private boolean isService() {
        return file.toAbsolutePath().normalize().equals(SERVICE_FILE) && Files.isDirectory(Path.of(SERVICE_STATE));
    }

    /** Two configurations in one folder must not share positions, so only the usual name gets the usual folder. */
    String stateFolder() {
        if (isService()) {
            return SERVICE_STATE;
        }
        return file.endsWith("tailrace.conf")
                ? "state"
                : String.valueOf(beside(".state").getFileName());
    }

    /** The service's folder is for its own user to check. A check creates no folder. */
    String stateFolderToCheck() {
        return isService() ? "state-" + UUID.randomUUID() : stateFolder();
    }

    /** Before any other question, so that no answer is given in vain. */
    void claim(Dialogue dialogue, boolean force) {
        if (Files.isDirectory(file)) {
            throw new ConfigurationException(file + " is a folder. Pass the name of a file with -c.");
        }
        if (!Files.isDirectory(folder()) || !Files.isWritable(folder())) {
            throw new ConfigurationException("Cannot write in " + folder()
                    + ". Create it, run this as a user who may write there, or pass another file with -c.");
        }
        List<Path> existing = Stream.of(file, sourcePassword(), sinkPassword())
                .filter(path -> Files.exists(path, LinkOption.NOFOLLOW_LINKS))
                .toList();
        String names = existing.stream().map(Path::toString).collect(Collectors.joining(" and "));
        if (!existing.isEmpty() && !force && !dialogue.confirm("Replace " + names + "?", "no", "--force")) {
            throw new ConfigurationException(names + (existing.size() == 1 ? " exists" : " exist")
                    + " already. Pass another file with -c, or --force to replace what is there.");
        }
        replaceable.addAll(existing);
    }

    /**
     * Every file is private from its first byte, since a URL can be a secret too. None takes its place until all are
     * written.
     */
    void write(Map<Path, String> files) {
        List<Path> staged = new ArrayList<>();
        try {
            for (String text : files.values()) {
                Path temporary = Files.createTempFile(folder(), ".tailrace-init", "");
                staged.add(temporary);
                Files.writeString(temporary, text);
                if (isService()) {
                    shareWithService(temporary);
                }
            }
            for (Path path : files.keySet()) {
                if (replaceable.contains(path)) {
                    Files.move(staged.get(0), path, StandardCopyOption.ATOMIC_MOVE);
                } else {
                    Files.move(staged.get(0), path); // Refuses a file that has appeared since.
                }
                staged.remove(0);
            }
        } catch (IOException e) {
            throw new TailraceException("Cannot write " + file + " and the files beside it: " + e + ".", e);
        } finally {
            staged.forEach(temporary -> temporary.toFile().delete());
        }
    }

    private static void shareWithService(Path path) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        view.setGroup(path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByGroupName(SERVICE_USER));
        view.setPermissions(PosixFilePermissions.fromString("rw-r-----"));
    }

    /** @param ready whether the check has passed */
    List<String> nextCommands(SinkKind kind, boolean ready) {
        List<String> commands = new ArrayList<>();
        if (isService()) {
            commands.add("sudo -u " + SERVICE_USER + " " + command("check"));
            commands.add("sudo systemctl enable tailrace && sudo systemctl restart tailrace");
            commands.add(
                    kind == SinkKind.STDOUT
                            ? "sudo tail -F /var/log/tailrace/stdout.jsonl"
                            : "sudo journalctl -f -u tailrace");
        } else {
            if (!ready) {
                commands.add(command("check"));
            }
            commands.add(command("run"));
        }
        return commands;
    }

    /** It calls Tailrace as the user did, unless that folder is on the PATH. */
    private String command(String name) {
        Path program = Path.of(System.getProperty("tailrace.command", "tailrace"));
        boolean onPath =
                List.of(String.valueOf(System.getenv("PATH")).split(":")).contains(String.valueOf(program.getParent()));
        return Fix.shell(String.valueOf(onPath ? program.getFileName() : program), name, "-c", file.toString())
                .text();
    }
}
