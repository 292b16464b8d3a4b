package dev.tailrace.it.engine;

import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.support.Programs;

/** Runs a line of bash in the product's folder, for pipes and redirections. The project's folder is {@code $home}. */
final class Shell {
    private Shell() {}

    static Run start(Tailrace tailrace, String line) {
        String home = Programs.inProject("").toString();
        return tailrace.environment("home", home)
                .startProgram("/bin/bash", "-o", "pipefail", "-c", "PATH=$home/bin:$PATH; " + line);
    }
}
