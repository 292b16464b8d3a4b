package dev.tailrace.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;

class MainTest {
    @TempDir
    Path folder;

    static Stream<String> commands() {
        return withSubcommands(Main.commandLine())
                .map(command -> command.getCommandSpec().qualifiedName());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasHelpWithAnExampleOfItsOwnAndAVersion(String command) {
        String help = outputOf(command + " --help");

        assertThat(help).startsWith("Usage: " + command).containsPattern("\nExamples?:\n(  .*\n)*  .*" + command);
        assertThat(outputOf(command + " --version")).startsWith("tailrace ");
    }

    @Test
    void everyFlagAndParameterIsDescribed() {
        Stream<ArgSpec> arguments =
                withSubcommands(Main.commandLine()).flatMap(command -> command.getCommandSpec().args().stream());

        assertThat(arguments.filter(argument -> !argument.hidden() && argument.description().length == 0))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "tailrace sn, snapshot",
        "tailrace run --unt, --until-caught-up",
        "tailrace checkpoint sk, skip",
        "tailrace checkpoint set --ear, --earliest",
        "tailrace gtid sub, subtract",
        "tailrace run -c my, my.conf"
    })
    void bashCompletesWhatIsTyped(String typed, String completed) throws IOException {
        Files.writeString(folder.resolve("script"), outputOf("tailrace completion"));
        Files.createFile(folder.resolve("my.conf"));
        String press = "source ./script; COMP_LINE=$1; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
                + " _complete_tailrace; echo \"${COMPREPLY[@]}\"";

        Process bash = new ProcessBuilder("bash", "-c", press, "bash", typed)
                .directory(folder.toFile())
                .start();

        assertThat(bash.inputReader(UTF_8).readLine()).isEqualTo(completed);
    }

    private static Stream<CommandLine> withSubcommands(CommandLine command) {
        return Stream.concat(
                Stream.of(command), command.getSubcommands().values().stream().flatMap(MainTest::withSubcommands));
    }

    private static String outputOf(String line) {
        String[] args = line.substring("tailrace ".length()).split(" ", -1);
        StringWriter out = new StringWriter();
        assertThat(Main.commandLine(args).setOut(new PrintWriter(out)).execute(args))
                .isZero();
        return out.toString();
    }
}
