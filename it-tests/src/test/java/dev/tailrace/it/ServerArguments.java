package dev.tailrace.it;

import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.AnnotationBasedArgumentsProvider;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.support.ParameterDeclarations;

/** Supplies the first parameter of a test marked {@link OnServers}. */
final class ServerArguments extends AnnotationBasedArgumentsProvider<OnServers> {
    @Override
    protected Stream<Arguments> provideArguments(
            ParameterDeclarations parameters, ExtensionContext context, OnServers servers) {
        Class<?> type = parameters.getFirst().orElseThrow().getParameterType();
        return Stream.of(servers.value())
                .filter(kind -> isSelected(kind, context.getRequiredTestMethod().getAnnotation(InLongRound.class)))
                .map(kind -> Arguments.of(argument(type, kind, context)));
    }

    private static boolean isSelected(ServerKind kind, InLongRound slow) {
        if (List.of(System.getProperty("servers.absent", "").split(",")).contains(kind.toString())) {
            return false;
        }
        String names = System.getProperty("servers");
        return names == null
                ? slow == null || !List.of(slow.value()).contains(kind)
                : Stream.of(names.split(",")).map(ServerKind::named).toList().contains(kind);
    }

    private static Object argument(Class<?> type, ServerKind kind, ExtensionContext context) {
        if (type == ServerKind.class) {
            return kind;
        }
        Server server = Servers.shared(kind);
        if (type == Server.class) {
            return server;
        }
        Database database = server.newDatabase();
        // JUnit closes what the store holds when the test is over.
        context.getStore(ExtensionContext.Namespace.create(ServerArguments.class))
                .put(kind, database);
        return database;
    }
}
