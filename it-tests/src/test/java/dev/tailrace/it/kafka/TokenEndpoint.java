package dev.tailrace.it.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.support.Unchecked;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;

/** An OAuth provider for one client: it gives signed tokens for the client's secret, and its keys to the brokers. */
final class TokenEndpoint implements AutoCloseable {
    static final String AUDIENCE = "kafka";

    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

    private final KeyPair keys =
            Unchecked.get(() -> KeyPairGenerator.getInstance("RSA").generateKeyPair());
    private final HttpServer server = Unchecked.get(() -> HttpServer.create(new InetSocketAddress(Ports.HOST, 0), 0));

    /** While it is set, no token is given. */
    volatile boolean down;

    TokenEndpoint(String client, String secret) {
        String login = "Basic " + Base64.getEncoder().encodeToString((client + ":" + secret).getBytes(UTF_8));
        server.createContext("/token", exchange -> {
            if (down) {
                answer(exchange, 503, "{}");
            } else if (login.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                answer(exchange, 200, "{\"access_token\":\"" + token(client) + "\"}");
            } else {
                answer(exchange, 401, "{\"error\":\"invalid_client\"}");
            }
        });
        byte[] modulus = ((RSAPublicKey) keys.getPublic()).getModulus().toByteArray();
        server.createContext(
                "/keys",
                exchange -> answer(exchange, 200, """
                {"keys":[{"kty":"RSA","kid":"1","alg":"RS256","e":"AQAB","n":"%s"}]}""".formatted(
                                BASE64.encodeToString(Arrays.copyOfRange(modulus, 1, modulus.length)))));
        server.start();
    }

    String url() {
        return "http://" + Ports.HOST + ":" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private String token(String client) {
        long now = Instant.now().getEpochSecond();
        String claims = """
                {"iss":"%s","aud":"%s","sub":"%s","iat":%d,"exp":%d}""".formatted(url(), AUDIENCE, client, now, now + 3600);
        String signed = encode("{\"alg\":\"RS256\",\"kid\":\"1\"}") + "." + encode(claims);
        return Unchecked.get(() -> {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initSign(keys.getPrivate());
            signature.update(signed.getBytes(UTF_8));
            return signed + "." + BASE64.encodeToString(signature.sign());
        });
    }

    private static String encode(String json) {
        return BASE64.encodeToString(json.getBytes(UTF_8));
    }

    private static void answer(HttpExchange exchange, int status, String json) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, json.length());
            exchange.getResponseBody().write(json.getBytes(UTF_8));
        }
    }
}
