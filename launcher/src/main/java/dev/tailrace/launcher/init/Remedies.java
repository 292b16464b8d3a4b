package dev.tailrace.launcher.init;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Fix;
import java.security.SecureRandom;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Shows what a check has found, and then all its fixes together, so that each kind can be pasted at once. */
final class Remedies {
    /** No look-alikes, and nothing that SQL or a shell would need quoted. */
    private static final String PASSWORD_SIGNS = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789-";

    private static final int PASSWORD_LENGTH = 24;

    /** A mirror words its fix within its message, where wrapping would break it. */
    private static final Pattern TARGET_FIX = Pattern.compile("(.*?) Run there: (.*;)");

    private static final String TARGET = "target";

    private final Dialogue dialogue;
    private @Nullable String madeUpPassword;

    Remedies(Dialogue dialogue) {
        this.dialogue = dialogue;
    }

    /** The only kind of password that is ever shown, since the new account needs it. It suits {@code validate_password}. */
    String makeUpPassword() {
        SecureRandom random = new SecureRandom();
        String password = "";
        while (!password.matches("(?=.*[a-z])(?=.*[A-Z])(?=.*\\d)\\w.*-.*")) {
            password = random.ints(PASSWORD_LENGTH, 0, PASSWORD_SIGNS.length())
                    .map(PASSWORD_SIGNS::charAt)
                    .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                    .toString();
        }
        madeUpPassword = password;
        return password;
    }

    void show(List<Finding> findings, Block source) {
        Map<String, Set<String>> places = new LinkedHashMap<>();
        for (Finding finding : findings) {
            boolean newAccount = source.text(Block.PASSWORD).equals(madeUpPassword)
                    && finding.fixes().stream().anyMatch(fix -> fix.text().contains(Fix.PASSWORD));
            Matcher ofTarget = TARGET_FIX.matcher(finding.message());
            String message = ofTarget.matches() ? ofTarget.group(1) : finding.message();
            if (ofTarget.matches()) {
                places.computeIfAbsent(TARGET, any -> new LinkedHashSet<>()).add(ofTarget.group(2));
            }
            if (newAccount) {
                dialogue.say("The account cannot log in yet. Create it with the password that was made up for it. If it"
                        + " exists already, type \"password\" below to enter its own.");
            } else if (finding.failed()) {
                dialogue.fail(message);
            } else {
                dialogue.warn(message);
            }
            for (Fix fix : finding.fixes()) {
                places.computeIfAbsent(fix.place(), any -> new LinkedHashSet<>())
                        .add(newAccount ? fix.text().replace(Fix.PASSWORD, "'" + madeUpPassword + "'") : fix.text());
            }
        }
        places.forEach((place, lines) -> {
            dialogue.say(
                    switch (place) {
                        case Fix.SQL -> "Run this on the server, as an administrator:";
                        case TARGET -> "Run this on the mirror's server, as an administrator:";
                        case Fix.OPTION_FILE -> "Put this in the server's my.cnf, under [mysqld]:";
                        default -> "To fix that (" + place + "):";
                    });
            dialogue.show(List.copyOf(lines));
        });
    }
}
