package dev.tailrace.sink.http;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.jspecify.annotations.Nullable;

/**
 * All that is kept of a response. Its body is never shown, because an error page often repeats the URL.
 *
 * @param retryAfter zero if the receiver asked for no pause
 */
record Answer(int status, Duration retryAfter) {
    /** HTTP's own, and the two obsolete ones that a client must still read: those of RFC 850 and of C's asctime. */
    private static final List<DateTimeFormatter> DATE_FORMS = List.of(
            DateTimeFormatter.RFC_1123_DATE_TIME,
            DateTimeFormatter.ofPattern("EEEE, dd-MMM-yy HH:mm:ss 'GMT'", Locale.US)
                    .withZone(ZoneOffset.UTC),
            DateTimeFormatter.ofPattern("EEE MMM ppd HH:mm:ss yyyy", Locale.US).withZone(ZoneOffset.UTC));

    enum Meaning {
        ACCEPTED,
        TRY_AGAIN,
        TOO_LARGE,
        /** Something in the body may be at fault, so another body may pass. */
        CONTENT_REFUSED,
        /** The address, credentials or headers are at fault, so no body will pass. */
        REQUEST_REFUSED
    }

    static Answer of(HttpResponse response) {
        return new Answer(response.getCode(), retryAfter(response));
    }

    Meaning meaning() {
        return switch (status) {
            case 408, 425, 429 -> Meaning.TRY_AGAIN;
            case 413 -> Meaning.TOO_LARGE;
            case 401, 403, 404, 405, 407, 410, 411, 414, 415, 421, 426, 431 -> Meaning.REQUEST_REFUSED;
            default ->
                switch (status / 100) {
                    case 2 -> Meaning.ACCEPTED;
                    case 4 -> Meaning.CONTENT_REFUSED;
                    case 5 -> Meaning.TRY_AGAIN;
                    default -> Meaning.REQUEST_REFUSED;
                };
        };
    }

    String remedy() {
        if (status / 100 == 3) {
            return "Redirects are not followed: set url to the final address.";
        }
        return switch (status) {
            case 401, 403 -> "Check the credentials in url, headers and signing-secret.";
            case 404, 405, 410 -> "Check url.";
            case 407 -> "Check the credentials in proxy.";
            case 413 -> "Raise the receiver's limit.";
            case 415 -> "Check body, gzip and any Content-Type in headers.";
            default -> "See the receiver's log for its reason.";
        };
    }

    /** Seconds or a date. A date is taken against the receiver's own clock, where it tells that. */
    private static Duration retryAfter(HttpResponse response) {
        Header header = response.getFirstHeader("Retry-After");
        if (header == null) {
            return Duration.ZERO;
        }
        if (header.getValue().matches("[0-9]{1,15}")) {
            return Duration.ofSeconds(Long.parseLong(header.getValue()));
        }
        Instant now = date(response.getFirstHeader("Date")).orElseGet(Instant::now);
        return Duration.between(now, date(header).filter(now::isBefore).orElse(now));
    }

    private static Optional<Instant> date(@Nullable Header header) {
        if (header != null) {
            for (DateTimeFormatter form : DATE_FORMS) {
                try {
                    return Optional.of(form.parse(header.getValue(), Instant::from));
                } catch (DateTimeParseException e) {
                    // It may have the next form.
                }
            }
        }
        return Optional.empty();
    }

    /** For the status page, so without the receiver's address or words. */
    String summary() {
        return "The receiver answered " + status + ".";
    }
}
