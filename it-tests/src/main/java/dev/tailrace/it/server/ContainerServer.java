package dev.tailrace.it.server;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports.Binding;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.utility.MountableFile;

/** A server from its official image, run by Testcontainers, which also removes it when the JVM ends. */
final class ContainerServer implements Server {
    private static final int INNER_PORT = 3306;
    private static final int READABLE_BY_ALL = 0b110_100_100;

    private final ServerKind kind;
    private final int port = Ports.free();
    private final GenericContainer<?> container;
    private final DockerClient docker = DockerClientFactory.lazyClient();

    ContainerServer(ServerKind kind, List<String> options) {
        this.kind = kind;
        container = new GenericContainer<>(kind.image());
        container.withEnv("MYSQL_ALLOW_EMPTY_PASSWORD", "yes");
        container.withEnv("MYSQL_INITDB_SKIP_TZINFO", "yes");
        container.withNetwork(Network.SHARED);
        container.withNetworkAliases(hostForPeers());
        // A fixed port, because Docker would choose a new one at each restart.
        container.withCreateContainerCmdModifier(command -> requireNonNull(command.getHostConfig())
                .withPortBindings(
                        new PortBinding(Binding.bindIpAndPort(Ports.HOST, port), ExposedPort.tcp(INNER_PORT))));
        container.withCommand(options.toArray(String[]::new));
        // A file that an option names, such as a certificate, appears at the same path inside.
        options.stream()
                .map(option -> option.substring(option.indexOf('=') + 1))
                .filter(value -> Files.isRegularFile(Path.of(value)))
                .forEach(file ->
                        container.withCopyFileToContainer(MountableFile.forHostPath(file, READABLE_BY_ALL), file));
        container.start();
        awaitLogins();
    }

    @Override
    public ServerKind kind() {
        return kind;
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public String hostForPeers() {
        return "server-" + port;
    }

    @Override
    public Path binlogFile(String name) {
        Path copy = Scratch.folder("binlog").resolve(name);
        container.copyFileFromContainer("/var/lib/mysql/" + name, copy.toString());
        return copy;
    }

    @Override
    public void start() {
        docker.startContainerCmd(container.getContainerId()).exec();
        awaitLogins();
    }

    @Override
    public void stop() {
        docker.stopContainerCmd(container.getContainerId()).withTimeout(120).exec();
    }

    @Override
    public void kill() {
        docker.killContainerCmd(container.getContainerId()).exec();
        Await.until(this + " to end", () -> !container.isRunning());
    }

    @Override
    public void close() {
        container.stop();
    }

    @Override
    public String toString() {
        return kind.toString();
    }

    private void awaitLogins() {
        Await.until(() -> this + " to start:\n" + container.getLogs(), () -> Sql.accepts(port));
    }
}
