package dev.tailrace.it.status;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** A headless Chromium, driven over WebDriver. */
public final class Browser implements AutoCloseable {
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process driver;
    private String session;

    public Browser() {
        Path home = Path.of(Programs.run(Programs.inProject("scripts/get-server"), "chromium"));
        int port = Ports.free();
        driver = Unchecked.get(new ProcessBuilder(home.resolve("server").toString(), "--port=" + port)
                .redirectErrorStream(true)
                .redirectOutput(Scratch.folder("driver").resolve("log").toFile())::start);
        Await.until("chromedriver to listen", () -> Ports.isOpen(port));
        session = "http://" + Ports.HOST + ":" + port + "/session";
        Map<String, Object> wanted = Map.of(
                "goog:chromeOptions", Map.of("binary", home.resolve("chromium").toString(), "args", flags()),
                "goog:loggingPrefs", Map.of("browser", "WARNING"));
        session += "/"
                + post("", Map.of("capabilities", Map.of("alwaysMatch", wanted)))
                        .get("sessionId")
                        .asText();
    }

    private static List<String> flags() {
        List<String> flags = new ArrayList<>(List.of(
                "--headless",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--user-data-dir=" + Scratch.folder("browser"),
                // These keep it off the network.
                "--disable-quic",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE " + Ports.HOST));
        if (System.getProperty("user.name").equals("root")) {
            flags.add("--no-sandbox");
        }
        return flags;
    }

    public void open(String url) {
        post("/url", Map.of("url", url));
    }

    public JsonNode evaluate(String expression) {
        return post("/execute/sync", Map.of("script", "return " + expression, "args", List.of()));
    }

    /** What a reader sees of the first element that matches. */
    public String text(String selector) {
        return evaluate("document.querySelector('" + selector + "')?.innerText ?? ''")
                .asText();
    }

    void awaitText(String selector, String expected) {
        Await.until(() -> "'" + expected + "' in " + selector + " of:\n" + text("body"), () -> {
            Unchecked.run(() -> Thread.sleep(200)); // Each question costs the browser much.
            return text(selector).contains(expected);
        });
    }

    /** Script errors, requests that failed, and whatever the content security policy has blocked. */
    public List<String> complaints() {
        return post("/se/log", Map.of("type", "browser")).findValuesAsText("message");
    }

    /** Leaves screenshots in {@code target/screenshots}. The page must fit a phone. */
    public void look(String state) {
        Path folder = Programs.inProject("it-tests/target/screenshots");
        emulate(360, 1200, "dark");
        assertThat(evaluate("document.documentElement.scrollWidth").asInt()).isLessThanOrEqualTo(360);
        saveScreenshot(folder.resolve(state + "-phone-dark.png"));
        emulate(1280, 1200, "light");
        saveScreenshot(folder.resolve(state + "-desktop-light.png"));
    }

    /** @param scheme light or dark */
    private void emulate(int width, int height, String scheme) {
        command(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        command(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    }

    private void saveScreenshot(Path file) {
        String png = command("Page.captureScreenshot", Map.of()).get("data").asText();
        Unchecked.run(() -> {
            Files.createDirectories(file.getParent());
            Files.write(file, Base64.getDecoder().decode(png));
        });
    }

    private JsonNode command(String name, Map<String, Object> parameters) {
        return post("/goog/cdp/execute", Map.of("cmd", name, "params", parameters));
    }

    private JsonNode post(String path, Map<String, Object> body) {
        return Unchecked.get(() -> {
            HttpRequest request = HttpRequest.newBuilder(URI.create(session + path))
                    .timeout(Await.LIMIT)
                    .POST(HttpRequest.BodyPublishers.ofString(Run.JSON.writeValueAsString(body)))
                    .build();
            HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
            return Run.JSON.readTree(response.body()).get("value");
        });
    }

    @Override
    public void close() {
        driver.descendants().forEach(ProcessHandle::destroyForcibly);
        driver.destroyForcibly();
    }
}
