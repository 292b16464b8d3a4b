package dev.tailrace.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tailrace.it.manual.Page;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.MissingParameterException;

/** The manual's command lines parse. The test is in this package to reach the parser without running the command. */
class DocumentedCommandsTest {
    /** Where a shell command can begin, and then its arguments up to a pipe, a redirection or a comment. */
    private static final Pattern COMMAND = Pattern.compile(
            "(?m)(?:^|^\\$ |[|;(] ?|-u tailrace |--entrypoint tailrace )(?:bin/)?tailrace ([^|>)#\\n]+)");

    private static final Pattern WORD = Pattern.compile("(?:'[^']*'|[^ ])+");

    static Stream<String> inBlocks() {
        return arguments(Page.all().stream().flatMap(page -> page.blocks("sh", "console").stream()));
    }

    static Stream<String> inProse() {
        return arguments(Page.all().stream().flatMap(page -> page.inlineCode().stream()));
    }

    @ParameterizedTest
    @MethodSource("inBlocks")
    void aCommandInABlockIsComplete(String arguments) {
        assertThat(faultOf(arguments)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("inProse")
    void aCommandInProseLacksAtMostItsRequiredArguments(String arguments) {
        assertThat(faultOf(arguments).filter(fault -> !(fault instanceof MissingParameterException)))
                .isEmpty();
    }

    /** With optional parts taken. */
    private static Stream<String> arguments(Stream<String> texts) {
        return texts.flatMap(text -> COMMAND.matcher(text.replace("\\\n", "")).results())
                .map(command -> command.group(1).replaceAll("[\\[\\]]", "").strip())
                .distinct();
    }

    private static Optional<Throwable> faultOf(String arguments) {
        String[] words = WORD.matcher(arguments)
                .results()
                .map(word -> word.group().replace("'", ""))
                .toArray(String[]::new);
        return Optional.ofNullable(catchThrowable(() -> Main.commandLine(words).parseArgs(words)));
    }
}
