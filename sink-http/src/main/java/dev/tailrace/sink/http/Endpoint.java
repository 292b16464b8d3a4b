package dev.tailrace.sink.http;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Posts bodies over a kept-alive connection, and says what each answer means. */
final class Endpoint {
    private final HttpSettings settings;
    private @Nullable HttpClient client;

    Endpoint(HttpSettings settings) {
        this.settings = settings;
    }

    /**
     * Returns once the body is accepted.
     *
     * @throws TransientException if sending it again may help
     */
    void post(byte[] body, int length) {
        int status = exchange(settings.request()
                .copy()
                .POST(HttpRequest.BodyPublishers.ofByteArray(body, 0, length))
                .build());
        if (status / 100 == 2) {
            return;
        }
        // The answer's body is not shown: an error page often repeats the URL.
        String answer = settings.origin() + " answered " + status + ". ";
        if (status == 408 || status == 429 || status / 100 == 5) {
            throw new TransientException(answer.strip());
        }
        throw new TailraceException(answer + remedy(status) + " The next run sends these changes again.");
    }

    private int exchange(HttpRequest request) {
        Future<HttpResponse<Void>> response = client().sendAsync(request, HttpResponse.BodyHandlers.discarding());
        try {
            // The request's own timeout ends with the answer's headers, and would let its body stall for ever.
            return response.get(settings.timeout().toMillis(), TimeUnit.MILLISECONDS)
                    .statusCode();
        } catch (TimeoutException e) {
            throw new TransientException(settings.origin() + " did not answer within "
                    + settings.timeout().toMillis() + " ms.");
        } catch (ExecutionException e) {
            throw explain(requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TransientException("The request to " + settings.origin() + " was interrupted.");
        } finally {
            response.cancel(true);
        }
    }

    private HttpClient client() {
        if (client == null) {
            HttpClient.Builder builder = HttpClient.newBuilder();
            if (settings.trust() != null) {
                builder.sslContext(settings.trust());
            }
            client = builder.version(HttpClient.Version.HTTP_1_1)
                    .followRedirects(HttpClient.Redirect.NEVER)
                    .connectTimeout(settings.connectTimeout())
                    .build();
        }
        return client;
    }

    private TailraceException explain(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException) {
                return new TailraceException("The certificate of " + settings.origin() + " is not trusted: "
                        + cause.getMessage() + ". Check the host name, or set ca to its authority's certificate.");
            }
            if (cause instanceof UnresolvedAddressException) {
                return new TransientException("The host of " + settings.origin() + " is not known.");
            }
        }
        if (failure instanceof SSLException) {
            return new TransientException(
                    "TLS with " + settings.origin() + " failed. Check that this port speaks https.");
        }
        // Only the kind of failure is shown, because a message may quote what the other side sent.
        return new TransientException(
                failure instanceof ConnectException
                        ? "Cannot connect to " + settings.origin() + "."
                        : "The request to " + settings.origin() + " failed with "
                                + failure.getClass().getSimpleName() + ".");
    }

    private static String remedy(int status) {
        if (status / 100 == 3) {
            return "Redirects are not followed: set url to the final address.";
        }
        return switch (status) {
            case 401, 403 -> "Check the credentials in url and headers.";
            case 404, 405 -> "Check url.";
            case 413 -> "Lower max-body-size, or raise the receiver's limit.";
            default -> "See the receiver's log for its reason.";
        };
    }
}
