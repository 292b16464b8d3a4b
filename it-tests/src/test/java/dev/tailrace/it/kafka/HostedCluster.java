package dev.tailrace.it.kafka;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.KafkaBroker;
import dev.tailrace.it.server.KafkaJvm;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/**
 * Brokers as a provider runs them: with a topic policy, logins by password or OAuth, and an authorizer. The account gets
 * the ACLs that the manual grants, and no others. Tests look in through each broker's own port, which needs no login.
 */
final class HostedCluster implements AutoCloseable {
    static final String SECRET = "kafka-secret";

    private static final String USER = "cdc";
    private static final Pattern GRANT = Pattern.compile("(?m)^grant --(topic|transactional-id) (\\S+) (.*)$");
    private static final String SETTINGS = """
            listeners=PLAINTEXT://%1$s:{port},SASL_PLAINTEXT://%1$s:%2$d
            listener.security.protocol.map=CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT
            sasl.enabled.mechanisms=PLAIN,OAUTHBEARER
            %3$s.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_%4$s="%5$s";
            %3$s.oauthbearer.sasl.jaas.config=org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required;
            %3$s.oauthbearer.sasl.server.callback.handler.class=org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallbackHandler
            sasl.oauthbearer.jwks.endpoint.url=%6$s/keys
            sasl.oauthbearer.expected.issuer=%6$s
            sasl.oauthbearer.expected.audience=%7$s
            authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
            super.users=User:ANONYMOUS
            create.topic.policy.class.name=dev.tailrace.it.broker.HostedTopicPolicy
            default.replication.factor=%8$d
            min.insync.replicas=%9$d
            transaction.state.log.num.partitions=%8$d
            transaction.state.log.replication.factor=%8$d
            transaction.state.log.min.isr=%9$d
            leader.imbalance.check.interval.seconds=1
            """;

    final TokenEndpoint tokens = new TokenEndpoint(USER, SECRET);
    final Admin admin;

    private final List<KafkaBroker> brokers = new ArrayList<>();
    private final List<String> addresses = new ArrayList<>();

    HostedCluster(int size) {
        KafkaBroker.Membership cluster = KafkaBroker.Membership.first();
        List<String> options = new ArrayList<>(KafkaJvm.LIGHT);
        options.add("-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=" + tokens.url() + "/keys");
        for (int id = 1; id <= size; id++) {
            int port = Ports.free();
            addresses.add(Ports.HOST + ":" + port);
            brokers.add(new KafkaBroker(
                    cluster.as(id),
                    options,
                    SETTINGS.formatted(
                            Ports.HOST,
                            port,
                            "listener.name.sasl_plaintext",
                            USER,
                            SECRET,
                            tokens.url(),
                            TokenEndpoint.AUDIENCE,
                            size,
                            size / 2 + 1)));
        }
        admin = broker(1).admin();
        grantWhatTheManualDoes();
    }

    KafkaBroker broker(int id) {
        return brokers.get(id - 1);
    }

    String servers() {
        return String.join(",", addresses);
    }

    static Map<String, String> passwordLogin() {
        return Map.of(
                "security.protocol", "SASL_PLAINTEXT",
                "sasl.mechanism", "PLAIN",
                "sasl.jaas.config",
                        "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\";"
                                .formatted(USER, SECRET));
    }

    /** A sink's keys. Its topics begin with {@code db1}, as in the manual. */
    String sinkKeysWithOAuth(String secret) {
        return """
                type = kafka, bootstrap-servers = "%s", server-name = db1
                producer {
                  security.protocol = SASL_PLAINTEXT, sasl.mechanism = OAUTHBEARER, sasl.login.retry.backoff.max.ms = 200
                  sasl.oauthbearer.token.endpoint.url = "%s/token"
                  sasl.oauthbearer.client.credentials { client.id = %s, client.secret = %s }
                }
                """.formatted(servers(), tokens.url(), USER, secret);
    }

    void allowReading(String topic) {
        AclBinding read = new AclBinding(
                new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
                new AccessControlEntry("User:" + USER, "*", AclOperation.READ, AclPermissionType.ALLOW));
        Unchecked.run(() -> admin.createAcls(List.of(read)).all().get());
    }

    /** Then each broker has caught up, and leads its share again. */
    void awaitPreferredLeaders() {
        Await.until(
                "each partition's first replica to lead it",
                () -> partitions(Unchecked.get(() -> admin.listTopics(new ListTopicsOptions().listInternal(true))
                                .names()
                                .get()))
                        .allMatch(each -> each.replicas().get(0).equals(each.leader())
                                && each.isr().size() == each.replicas().size()));
    }

    Stream<TopicPartitionInfo> partitions(Collection<String> topics) {
        return Unchecked.get(() -> admin.describeTopics(topics).allTopicNames().get()).values().stream()
                .flatMap(topic -> topic.partitions().stream());
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
        brokers.forEach(KafkaBroker::close);
        tokens.close();
    }

    private void grantWhatTheManualDoes() {
        List<AclBinding> acls = new ArrayList<>();
        for (MatchResult grant : GRANT.matcher(Programs.text(Programs.inProject("docs/kafka.md")))
                .results()
                .toList()) {
            ResourcePattern resource = new ResourcePattern(
                    ResourceType.fromString(grant.group(1).replace('-', '_')),
                    grant.group(2),
                    grant.group(3).contains("prefixed") ? PatternType.PREFIXED : PatternType.LITERAL);
            Pattern.compile("--operation (\\w+)")
                    .matcher(grant.group(3))
                    .results()
                    .forEach(operation -> acls.add(new AclBinding(
                            resource,
                            new AccessControlEntry(
                                    "User:" + USER,
                                    "*",
                                    AclOperation.fromString(operation.group(1).replaceAll("(?<=.)[A-Z]", "_$0")),
                                    AclPermissionType.ALLOW))));
        }
        Unchecked.run(() -> admin.createAcls(acls).all().get());
    }
}
