package dev.tailrace.sink.http;

import dev.tailrace.domain.settings.Settings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where to post, and how to get there.
 *
 * @param tls null for plain http
 */
record Endpoint(Url url, @Nullable Url proxy, @Nullable TlsFiles tls, Duration connectTimeout, Duration timeout) {

    static Endpoint from(Settings settings) {
        Url url = Url.parse(settings.requiredText("url"))
                .orElseThrow(
                        () -> settings.invalid(
                                "url",
                                "must be a URL such as \"https://example.com/changes\", with special characters percent-encoded"));
        return new Endpoint(
                url,
                proxy(settings),
                TlsFiles.from(settings, url.secure()),
                timeout(settings, "connect-timeout", Duration.ofSeconds(10)),
                timeout(settings, "timeout", Duration.ofSeconds(30)));
    }

    /** What the socket connects to. */
    Url firstHop() {
        return proxy == null ? url : proxy;
    }

    /** The proxy, if it reads the requests. With https it only carries a {@link Tunnel}. */
    @Nullable
    Url forwarder() {
        return url.secure() ? null : proxy;
    }

    @Override
    public String toString() {
        return url + (proxy == null ? "" : " through the proxy " + proxy);
    }

    /** It takes what the variable HTTPS_PROXY usually holds, which may be empty or lack the scheme. */
    private static @Nullable Url proxy(Settings settings) {
        String text = settings.text("proxy").orElse("").strip();
        return text.isEmpty()
                ? null
                : Url.parse(text.contains("://") ? text : "http://" + text)
                        .filter(proxy -> !proxy.secure() && proxy.target().equals("/") && !text.contains("#"))
                        .orElseThrow(
                                () -> settings.invalid(
                                        "proxy",
                                        "must be a plain HTTP proxy such as \"http://proxy:3128\", with special characters percent-encoded"));
    }

    private static Duration timeout(Settings settings, String key, Duration fallback) {
        Duration timeout = settings.duration(key).orElse(fallback);
        if (timeout.toMillis() < 1 || timeout.toDays() > 20) {
            throw settings.invalid(key, "must be from 1 ms to 20 days");
        }
        return timeout;
    }
}
