package dev.tailrace.sink.http;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import org.apache.hc.core5.net.URIAuthority;
import org.apache.hc.core5.net.URIBuilder;
import org.jspecify.annotations.Nullable;

/**
 * An http or https URL. A secret can be anywhere in it, so no message shows more than {@link #toString}.
 *
 * @param authority the host, and the port if the URL has one
 * @param target the path and query
 * @param credentials its user and password, as a header's value
 */
record Url(
        boolean secure,
        URIAuthority authority,
        String target,
        @Nullable String credentials) {
    static Optional<Url> parse(String text) {
        URI url;
        try {
            url = new URI(new URI(text.strip()).toASCIIString());
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
        // Unlike URI, this takes a host with an underscore, as containers often have.
        URIBuilder parts = new URIBuilder(url);
        boolean secure = "https".equalsIgnoreCase(url.getScheme());
        if (!(secure || "http".equalsIgnoreCase(url.getScheme()))
                || parts.getHost() == null
                || !parts.getHost().matches("[\\w.:%-]+")
                || parts.getPort() > 65_535) {
            return Optional.empty();
        }
        return Optional.of(new Url(
                secure,
                new URIAuthority(parts.getHost(), parts.getPort()),
                (url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                        + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()),
                parts.getUserInfo() == null ? null : basic(parts.getUserInfo())));
    }

    String host() {
        return authority.getHostName();
    }

    int port() {
        int standard = secure ? 443 : 80;
        return authority.getPort() < 0 ? standard : authority.getPort();
    }

    @Override
    public String toString() {
        return (secure ? "https://" : "http://") + authority;
    }

    private static String basic(String user) {
        String pair = user.contains(":") ? user : user + ":";
        return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(StandardCharsets.UTF_8));
    }
}
