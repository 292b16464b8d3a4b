package dev.tailrace.sink.sql.postgres;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.sink.sql.destination.DuplicateKeyException;
import dev.tailrace.tls.PinnedCertificates;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Sorts the driver's errors into those that may pass and those that need the operator. */
final class PostgresErrors {
    /** A lost link, a deadlock, a lack of resources, a shutdown, a lock that is held, and a server that is read-only. */
    private static final Pattern MAY_PASS = Pattern.compile("(08(?!004)|40|53(?!200)|57|55P03|25006).*");

    private PostgresErrors() {}

    static TailraceException of(SQLException failure, ServerSettings server) {
        String state = Objects.toString(failure.getSQLState(), "");
        // The rest of a server's error can quote whole rows.
        ServerErrorMessage own = failure instanceof PSQLException driver ? driver.getServerErrorMessage() : null;
        String text = String.valueOf(own == null ? failure.getMessage() : own.getMessage())
                .replaceFirst("\\.?$", ".");
        if (state.startsWith("22")) {
            text = text.replaceFirst("(?s)\".*\"", "(a value)");
        }
        String message = "PostgreSQL at " + server.address()
                + (own == null ? ": " : " answered with error " + state + ": ") + text;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof PinnedCertificates.Mismatch) {
                return new TailraceException(message);
            } else if (cause instanceof CertificateException) {
                return new TailraceException(
                        message + " Its certificate must name the host, and be signed by an authority in tls.ca.");
            } else if (cause instanceof TailraceException ours) {
                return ours;
            }
        }
        if (state.equals("23505")) {
            return new DuplicateKeyException(message);
        }
        boolean awaitsPassword = state.startsWith("28") && server.login().mayBeRenewing();
        TailraceException sorted = awaitsPassword || MAY_PASS.matcher(state).matches()
                ? new TransientException(message)
                : new TailraceException(message + remedy(state, text));
        return sorted.summarised(own == null ? "The target cannot be reached." : "The target answered with an error.");
    }

    private static String remedy(String state, String text) {
        return switch (state) {
            // The driver gives this state both to a server without TLS and to a login without a password.
            case "08004" ->
                text.contains("SSL")
                        ? " Give the server a certificate or, on a network that you trust, set tls.mode = disabled."
                        : " Check the password.";
            case "28000", "28P01" -> " Check the user, the password and pg_hba.conf.";
            case "3D000" -> " Create the database, or correct its name.";
            case "42501" ->
                " The account needs CREATE on the database or on the schemas, and must own the mirror's tables.";
            case "2BP01", "0A000" ->
                " Drop the view or other object that depends on it, start again, and create that anew.";
            case "53200" -> " Raise max_locks_per_transaction if the mirror has thousands of tables.";
            default -> " Mend that in the target, or exclude the table, and start again.";
        };
    }
}
