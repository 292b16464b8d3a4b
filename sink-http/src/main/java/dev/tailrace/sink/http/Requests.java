package dev.tailrace.sink.http;

import dev.tailrace.domain.settings.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.jspecify.annotations.Nullable;

/** Makes a body into a request: headers, id, signature and compression. Any thread may call it. */
final class Requests {
    /** These frame or sign the request. */
    private static final Set<String> RESERVED = Set.of(
            "host",
            "connection",
            "content-length",
            "content-encoding",
            "transfer-encoding",
            "expect",
            "upgrade",
            "webhook-id",
            "webhook-timestamp",
            "webhook-signature");

    private final String sink;
    private final String target;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final @Nullable Signer signer;
    private final boolean gzip;

    Requests(String sink, Endpoint endpoint, Framing framing, Settings settings) {
        this.sink = sink;
        Url url = endpoint.url();
        Url proxy = endpoint.forwarder();
        this.target = proxy == null ? url.target() : url + url.target();
        this.signer = Signer.from(settings);
        this.gzip = settings.flag("gzip").orElse(false);
        headers.put("Content-Type", framing.contentType);
        headers.put("User-Agent", "Tailrace");
        if (gzip) {
            headers.put("Content-Encoding", "gzip");
        }
        if (url.credentials() != null) {
            headers.put("Authorization", url.credentials());
        }
        if (proxy != null && proxy.credentials() != null) {
            headers.put("Proxy-Authorization", proxy.credentials());
        }
        addHeaders(settings.block("headers"));
        headers.put("Host", url.authority().toString());
    }

    /** One attempt. The next has the same id and body, under a later timestamp. */
    ClassicHttpRequest of(Body body) {
        ClassicHttpRequest request = new BasicClassicHttpRequest("POST", null, null, target);
        headers.forEach(request::addHeader);
        String id = RequestId.of(sink, body);
        long timestamp = Instant.now().getEpochSecond();
        request.addHeader("webhook-id", id);
        request.addHeader("webhook-timestamp", timestamp);
        if (signer != null) {
            request.addHeader("webhook-signature", signer.sign(id, timestamp, body));
        }
        HttpEntity entity = gzip
                ? new ByteArrayEntity(compress(body), null)
                : new EntityTemplate(body.length(), null, null, body::writeTo);
        request.addHeader("Content-Length", entity.getContentLength());
        request.setEntity(entity);
        return request;
    }

    private void addHeaders(Settings given) {
        for (String name : given.keys()) {
            if (!name.matches("[\\w!#$%&'*+.^`|~-]+") || RESERVED.contains(name.toLowerCase(Locale.ROOT))) {
                throw given.invalid(name, "is not a header that can be set");
            }
            String value = given.requiredText(name).strip();
            if (!value.matches("[ -~]*")) {
                throw given.invalid(name, "must be one line of ASCII");
            }
            headers.put(name, value);
        }
    }

    private static byte[] compress(Body body) {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try {
            body.copyTo(new QuickGzip(compressed));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return compressed.toByteArray();
    }

    /** Events repeat their names, so the fastest level already gains most of what there is to gain. */
    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, 1 << 14);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
