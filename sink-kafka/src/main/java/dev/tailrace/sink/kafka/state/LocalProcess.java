package dev.tailrace.sink.kafka.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Lets a process that was restarted after a crash see at once that its predecessor has gone. Only Linux says enough. */
final class LocalProcess {
    /** The processes that this one can see: one boot of one machine, one container, one user. Empty if unknown. */
    private static final String NEIGHBOURS = neighbours();

    private LocalProcess() {}

    /** Where this process runs. */
    static String place() {
        return NEIGHBOURS + "/" + ProcessHandle.current().pid();
    }

    /** False if it cannot be told from here. */
    static boolean hasEnded(String place) {
        return !NEIGHBOURS.isEmpty()
                && place.matches(NEIGHBOURS + "/\\d{1,18}")
                && ProcessHandle.of(Long.parseLong(place.substring(NEIGHBOURS.length() + 1)))
                        .isEmpty();
    }

    private static String neighbours() {
        try {
            String identity = Files.readString(Path.of("/proc/sys/kernel/random/boot_id"))
                    + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"))
                    + System.getProperty("user.name");
            return UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString();
        } catch (IOException notLinux) {
            return "";
        }
    }
}
