package dev.tailrace.it.product;

import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;

/** The product with a fault planted in one class, which is compiled anew and put first on the class path. */
public final class FaultyBuild {
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    private final Path classes = Scratch.folder("faulty");

    /** @param source the class's file, from the project's root */
    public FaultyBuild(String source, String right, String wrong) {
        Path original = Programs.inProject(source);
        String text = Programs.text(original);
        if (!text.contains(right)) {
            throw new AssertionError(source + " no longer has: " + right);
        }
        Path changed = classes.resolve(original.getFileName());
        Unchecked.run(() -> Files.writeString(changed, text.replace(right, wrong)));
        String[] arguments = {"-proc:none", "-cp", CLASS_PATH, "-d", classes.toString(), changed.toString()};
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments) != 0) {
            throw new AssertionError("The planted fault does not compile.");
        }
    }

    public Run start(String... arguments) {
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classes + File.pathSeparator + CLASS_PATH,
                "dev.tailrace.launcher.Main");
        java.command().addAll(List.of(arguments));
        return new Run(java);
    }
}
