package dev.tailrace.launcher.plugin;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.sink.GtidSink;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.sink.SinkProvider;
import dev.tailrace.domain.sink.SyncingSink;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands between us and a plugin's provider or sink. Each call runs under the plugin's class loader. A missing class
 * shows only when it is first used, so that too is caught here, and becomes an error that names the plugin.
 */
final class PluginCalls implements InvocationHandler {
    private static final List<Class<?>> PORTS =
            List.of(SinkProvider.class, ChangeSink.class, CheckpointingSink.class, SyncingSink.class, GtidSink.class);

    private final Object target;
    private final ClassLoader loader;
    private final Path origin;

    private PluginCalls(Object target, ClassLoader loader, Path origin) {
        this.target = target;
        this.loader = loader;
        this.origin = origin;
    }

    static Object around(Object target, ClassLoader loader, Path origin) {
        Class<?>[] ports =
                PORTS.stream().filter(port -> port.isInstance(target)).toArray(Class<?>[]::new);
        return Proxy.newProxyInstance(Sink.class.getClassLoader(), ports, new PluginCalls(target, loader, origin));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        boolean starting = method.getDeclaringClass() == SinkProvider.class;
        try (ContextLoader context = new ContextLoader(loader)) {
            Object result = method.invoke(target, arguments);
            if (starting && result == null) {
                throw broken(new ConfigurationException("returned null from " + method.getName() + "()"));
            }
            return starting && result instanceof Sink ? around(result, loader, origin) : result;
        } catch (InvocationTargetException e) {
            Throwable failure = requireNonNull(e.getCause());
            // Any other failure of a running sink keeps its stack trace, which its author needs.
            boolean explain = failure instanceof LinkageError || (starting && !(failure instanceof TailraceException));
            throw explain ? broken(failure) : failure;
        }
    }

    private ConfigurationException broken(Throwable failure) {
        String cause = PluginFaults.explain(target.getClass().getName(), failure);
        return new ConfigurationException(PluginFaults.message(origin, cause), failure);
    }
}
