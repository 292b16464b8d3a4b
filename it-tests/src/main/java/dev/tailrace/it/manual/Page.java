package dev.tailrace.it.manual;

import dev.tailrace.it.support.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** A Markdown file of the manual. */
public record Page(Path file, Node document) {
    public static Page at(Path file) {
        return new Page(file, Parser.builder().build().parse(Programs.text(file)));
    }

    static Page readme() {
        return at(Programs.inProject("README.md"));
    }

    /** The README, and then the pages in docs. */
    public static List<Page> all() {
        try (Stream<Path> files = Files.list(Programs.inProject("docs"))) {
            return Stream.concat(
                            Stream.of(readme()),
                            files.filter(file -> file.toString().endsWith(".md"))
                                    .sorted()
                                    .map(Page::at))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The text of each fenced block in one of these languages. */
    public List<String> blocks(String... languages) {
        return nodes(FencedCodeBlock.class)
                .filter(block -> List.of(languages).contains(block.getInfo()))
                .map(FencedCodeBlock::getLiteral)
                .toList();
    }

    public List<String> inlineCode() {
        return nodes(Code.class).map(Code::getLiteral).toList();
    }

    List<String> relativeLinks() {
        return nodes(Link.class)
                .map(Link::getDestination)
                .filter(link -> !link.contains("://"))
                .toList();
    }

    /** As GitHub derives them from the headings. */
    List<String> anchors() {
        return nodes(Heading.class)
                .map(TextContentRenderer.builder().build()::render)
                .map(heading -> heading.strip()
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private <T> Stream<T> nodes(Class<T> type) {
        return descendants(document).filter(type::isInstance).map(type::cast);
    }

    private static Stream<Node> descendants(Node node) {
        return Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext)
                .flatMap(child -> Stream.concat(Stream.of(child), descendants(child)));
    }

    @Override
    public String toString() {
        return String.valueOf(file.getFileName());
    }
}
