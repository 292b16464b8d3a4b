package dev.tailrace.it.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A stdout sink under rules, in which # stands for the test's database. */
final class Ruled {
    static final String KEY = "a key that is long enough";
    /** What must be found nowhere. */
    static final String MARKER = "S3CRET";

    private Ruled() {}

    static Tailrace configure(Tailrace tailrace, Database database, String rules, String... more) {
        return tailrace.configure(
                database,
                "sinks.out { hash-key = \"" + KEY + "\", rules = [" + rules.replace("#", database.name()) + "] }",
                String.join("\n", more).replace("#", database.name()));
    }

    /** Such as {@code INSERT t {id:1}}, or {@code UPDATE t {id:1} {id:2}}. */
    static List<String> rows(Run run) {
        return run.rows().stream()
                .map(row -> Stream.of(row.get("type"), row.get("table"), row.get("before"), row.get("after"))
                        .filter(part -> !part.isNull())
                        .map(part -> part.toString().replace("\"", ""))
                        .collect(joining(" ")))
                .toList();
    }

    static String hash(String text) {
        return Unchecked.get(() -> {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(KEY.getBytes(UTF_8), "HmacSHA256"));
            return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)));
        });
    }

    /** In each spelling that a format or a checkpoint could give it. */
    static void assertNoMarkerIn(String text) {
        byte[] marker = MARKER.getBytes(UTF_8);
        assertThat(text)
                .doesNotContain(MARKER, Base64.getEncoder().encodeToString(marker))
                .doesNotContainIgnoringCase(HexFormat.of().formatHex(marker));
    }

    static void assertNoMarkerIn(Run run, Tailrace tailrace) {
        assertNoMarkerIn(run.stdout() + run.stderr());
        try (Stream<Path> files =
                Unchecked.get(() -> Files.walk(tailrace.folder().resolve("state")))) {
            files.filter(Files::isRegularFile).forEach(file -> assertNoMarkerIn(Programs.text(file)));
        }
    }
}
