package dev.tailrace.it.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Server;
import java.util.List;
import java.util.regex.Pattern;

/** What {@code tailrace check} printed, with each finding on one line. */
public record Checked(int status, String report) {
    public static Checked of(Tailrace tailrace) {
        Run run = tailrace.start("check", "-c", "tailrace.conf");
        int status = run.awaitExit();
        assertThat(run.stderr()).isEmpty();
        assertThat(run.stdout()).doesNotContain(Server.PASSWORD);
        return new Checked(status, run.stdout().replaceAll("\n {22}", " "));
    }

    /** The topics that have this mark, in order. */
    public List<String> topics(String mark) {
        return matches(report, "(?m)^  " + mark + " +(\\S+)");
    }

    /** The fixes of warnings and failures for a place, such as {@code SQL}. */
    public List<String> fixes(String place) {
        return fixes(report.replaceAll("(?m)^  note .*\n(?: {3,}.*\n)*", ""), place);
    }

    /** What the note on a topic recommends for a place. */
    public List<String> recommended(String topic, String place) {
        return fixes(String.join("", matches(report, "(?m)^  note +" + topic + " .*\n((?: {3,}.*\n)*)")), place);
    }

    private static List<String> fixes(String text, String place) {
        return matches(text, "(?m)^ +" + Pattern.quote(place) + ":  (.*)");
    }

    public Checked assertFails(String... topics) {
        assertThat(topics("FAIL")).as(report).containsExactlyInAnyOrder(topics);
        assertThat(status).as(report).isEqualTo(topics.length == 0 ? 0 : 1);
        return this;
    }

    public Checked assertWarnsOf(String... topics) {
        assertThat(topics("WARN")).as(report).containsExactlyInAnyOrder(topics);
        return this;
    }

    public Checked assertClean() {
        return assertFails().assertWarnsOf();
    }

    /** Runs the printed statements as they are, as an administrator would. */
    public void applySql(Server server) {
        assertThat(fixes("SQL")).as(report).isNotEmpty();
        server.execute(fixes("SQL").toArray(String[]::new));
    }

    private static List<String> matches(String text, String pattern) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
