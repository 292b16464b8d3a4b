package dev.tailrace.sink.kafka.cluster;

import java.io.IOException;
import java.util.List;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.DefaultHostResolver;
import org.apache.kafka.clients.ManualMetadataUpdater;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.NetworkClientUtils;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.LogContext;

/** For the requests that Kafka's clients have no method for. It rests on their internal classes, of the version that we ship. */
public final class BrokerConnection implements AutoCloseable {
    private final Metrics metrics = new Metrics();
    private final Node broker;
    private final int timeoutMillis;
    private final NetworkClient client;

    @SuppressWarnings("NullAway") // Kafka takes null for the parts that are not wanted.
    BrokerConnection(ClientSettings settings, Node broker) {
        AdminClientConfig config = new AdminClientConfig(settings.helper());
        this.broker = broker;
        this.timeoutMillis = (int) settings.timeout().toMillis();
        this.client = ClientUtils.createNetworkClient(
                config,
                config.getList(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG),
                config.getString(AdminClientConfig.CLIENT_ID_CONFIG),
                metrics,
                "tailrace",
                new LogContext(),
                new ApiVersions(),
                Time.SYSTEM,
                /* maxInFlightRequestsPerConnection= */ 1,
                timeoutMillis,
                /* metadata= */ null,
                new ManualMetadataUpdater(List.of(broker)),
                new DefaultHostResolver(),
                /* throttleTimeSensor= */ null,
                /* clientTelemetrySender= */ null);
    }

    /** Connects and logs in, unless that is done. */
    void open() {
        try {
            if (!NetworkClientUtils.awaitReady(client, broker, Time.SYSTEM, timeoutMillis)) {
                throw new IOException("No connection was made in time.");
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public AbstractResponse exchange(AbstractRequest.Builder<?> request) {
        open();
        try {
            return NetworkClientUtils.sendAndReceive(
                            client,
                            client.newClientRequest(broker.idString(), request, Time.SYSTEM.milliseconds(), true),
                            Time.SYSTEM)
                    .responseBody();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        client.close();
        metrics.close();
    }

    private NetworkException failure(IOException cause) {
        return new NetworkException("The broker " + broker.id() + " did not answer.", cause);
    }
}
