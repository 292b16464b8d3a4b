package dev.tailrace.sink.http;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.apache.hc.core5.http.HttpException;

/** Says why no answer came, without quoting what the other side sent. */
final class LinkFailures {
    private static final Pattern CERTIFICATE_ALERT = Pattern.compile("fatal alert: (\\w*certificate\\w*|unknown_ca)");

    private LinkFailures() {}

    static TransientException cannotConnect(IOException failure, Endpoint endpoint) {
        return new TransientException("Cannot connect to " + endpoint + ": " + failure.getMessage() + ".", failure);
    }

    static TailraceException explain(Exception failure, Endpoint endpoint) {
        if (failure instanceof UnknownHostException) {
            return new TransientException("The host of " + endpoint.firstHop() + " is not known.", failure);
        }
        if (failure instanceof HttpException) {
            // Not kept as the cause, because it quotes the answer.
            return new TransientException(endpoint + " did not answer in HTTP/1.1. Check the scheme and port in "
                            + (endpoint.proxy() == null ? "url." : "url and proxy."))
                    .summarised("The answer was not HTTP.");
        }
        if (failure instanceof SSLException tls) {
            return explainTls(tls, endpoint);
        }
        return new TransientException(
                "The request to " + endpoint + " failed with "
                        + failure.getClass().getSimpleName() + ".",
                failure);
    }

    static TailraceException explainTls(IOException failure, Endpoint endpoint) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException) {
                return new TailraceException(
                        "The certificate of " + endpoint + " is not trusted: " + cause.getMessage()
                                + ". Check the host name, or set ca to its authority's certificate.",
                        failure);
            }
        }
        Matcher alert = CERTIFICATE_ALERT.matcher(String.valueOf(failure.getMessage()));
        if (alert.find()) {
            return new TailraceException(
                    endpoint + " wants a client certificate that it trusts (" + alert.group(1)
                            + "). Set certificate and key to one.",
                    failure);
        }
        return new TransientException(
                "TLS with " + endpoint
                        + " failed. Check that this port speaks https, and whether it wants a client certificate.",
                failure);
    }
}
