package dev.tailrace.it.server;

import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A throwaway certificate authority, run by openssl. All files are PEM. */
public final class Authority {
    private static final Authority SHARED = new Authority();

    /** A certificate and its unencrypted PKCS #8 key. */
    public record Identity(Path certificate, Path key) {}

    private final Identity root = create("Tailrace test CA");

    /** The authority that signed every test server's certificate, and whose clients they accept. */
    public static Authority shared() {
        return SHARED;
    }

    public Path certificate() {
        return root.certificate();
    }

    /** @param alternativeNames in openssl's form, such as {@code IP:127.0.0.1,DNS:localhost} */
    public Identity issue(String commonName, String alternativeNames) {
        return create(
                commonName,
                "-CA",
                root.certificate(),
                "-CAkey",
                root.key(),
                "-addext",
                "basicConstraints=CA:FALSE",
                "-addext",
                "subjectAltName=" + alternativeNames);
    }

    public static Identity selfSigned(String commonName) {
        return create(commonName);
    }

    private static Identity create(String commonName, Object... options) {
        Path folder = Scratch.folder("tls");
        Identity identity = new Identity(folder.resolve("certificate.pem"), folder.resolve("key.pem"));
        Stream<Object> request = Stream.of(
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "rsa:2048",
                "-nodes",
                "-subj",
                "/CN=" + commonName,
                "-out",
                identity.certificate(),
                "-keyout",
                identity.key());
        Programs.run(Stream.concat(request, Stream.of(options)).toArray());
        return identity;
    }
}
