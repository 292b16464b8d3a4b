package dev.tailrace.sink.http;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import java.io.IOException;
import java.net.Socket;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.net.URIAuthority;

/** Asks a proxy to pass a connection's bytes on to the receiver, so that TLS runs from end to end. */
final class Tunnel {
    private Tunnel() {}

    /** Nothing is read beyond the proxy's answer, because in TLS the client speaks first. */
    static void open(Socket toProxy, Url proxy, Url receiver) throws IOException, HttpException {
        String address = new URIAuthority(receiver.host(), receiver.port()).toString();
        ClassicHttpRequest request = new BasicClassicHttpRequest("CONNECT", null, null, address);
        request.addHeader("Host", address);
        if (proxy.credentials() != null) {
            request.addHeader("Proxy-Authorization", proxy.credentials());
        }
        SurplusAwareConnection http = new SurplusAwareConnection(toProxy, toProxy);
        http.sendRequestHeader(request);
        http.flush();
        Answer answer = Answer.of(http.receiveAnswer());
        if (answer.meaning() == Answer.Meaning.ACCEPTED) {
            return;
        }
        String refusal =
                "The proxy " + proxy + " answered " + answer.status() + " when asked to connect to " + receiver + ".";
        String summary = "The proxy answered " + answer.status() + ".";
        throw answer.meaning() == Answer.Meaning.TRY_AGAIN
                ? new TransientException(refusal)
                        .withLeastDelay(answer.retryAfter())
                        .summarised(summary)
                : new TailraceException(
                                refusal + " Check the credentials in proxy, and that it allows this host and port.")
                        .summarised(summary);
    }
}
