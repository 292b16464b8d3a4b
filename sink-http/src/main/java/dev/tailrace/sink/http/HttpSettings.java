package dev.tailrace.sink.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Base64;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * Where and how to post. A webhook's secret can be anywhere in its URL or headers, so no message repeats them.
 *
 * @param request everything but the body
 * @param origin the scheme, host and port: all that may be shown of the URL
 * @param trust null for the JVM's own authorities
 */
record HttpSettings(
        HttpRequest.Builder request,
        String origin,
        @Nullable SSLContext trust,
        Duration connectTimeout,
        Duration timeout) {
    static HttpSettings from(Settings settings) {
        URI url = url(settings);
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .header("Content-Type", "application/x-ndjson")
                .header("User-Agent", "Tailrace");
        if (url.getUserInfo() != null) {
            String credentials = url.getUserInfo().contains(":") ? url.getUserInfo() : url.getUserInfo() + ":";
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
        }
        Settings headers = settings.block("headers");
        for (String name : headers.keys()) {
            addHeader(request, headers, name);
        }
        return new HttpSettings(
                request,
                url.getScheme() + "://" + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort()),
                settings.path("ca").map(file -> trusting(file, settings)).orElse(null),
                timeout(settings, "connect-timeout", Duration.ofSeconds(10)),
                timeout(settings, "timeout", Duration.ofSeconds(30)));
    }

    private static URI url(Settings settings) {
        String expected = "must be a URL such as \"https://example.com/changes\", with special characters"
                + " percent-encoded and no underscore in the host";
        try {
            URI url = new URI(settings.requiredText("url").strip());
            boolean web = "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
            if (!web || url.getHost() == null || url.getPort() > 65_535) {
                throw settings.invalid("url", expected);
            }
            return url;
        } catch (URISyntaxException e) {
            throw settings.invalid("url", expected);
        }
    }

    private static SSLContext trusting(Path file, Settings settings) {
        String problem = "must name a readable file of PEM certificates";
        try (InputStream pem = Files.newInputStream(file)) {
            KeyStore authorities = KeyStore.getInstance(KeyStore.getDefaultType());
            authorities.load(null, null);
            for (Certificate authority : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                authorities.setCertificateEntry("ca" + authorities.size(), authority);
            }
            if (authorities.size() == 0) {
                throw settings.invalid("ca", problem);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(authorities);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw settings.invalid("ca", problem);
        }
    }

    private static void addHeader(HttpRequest.Builder request, Settings headers, String name) {
        String value = headers.requiredText(name).strip();
        if (!value.chars().allMatch(c -> c >= ' ' && c <= '~')) {
            throw headers.invalid(name, "must be one line of ASCII");
        }
        // The client refuses the other framing headers itself.
        if (name.equalsIgnoreCase("Transfer-Encoding")) {
            throw headers.invalid(name, "is not a header that can be set");
        }
        try {
            request.setHeader(name, value);
        } catch (IllegalArgumentException e) {
            throw headers.invalid(name, "is not a header that can be set");
        }
    }

    private static Duration timeout(Settings settings, String key, Duration fallback) {
        Duration timeout = settings.duration(key).orElse(fallback);
        if (timeout.toMillis() < 1) {
            throw settings.invalid(key, "must be at least 1 ms");
        }
        return timeout;
    }
}
