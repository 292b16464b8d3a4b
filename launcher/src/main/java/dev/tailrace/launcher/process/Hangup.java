package dev.tailrace.launcher.process;

import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;
import org.slf4j.LoggerFactory;

/** Makes SIGHUP a request to reload. The JVM would take it as a stop. */
public final class Hangup {
    private final CompletableFuture<Runnable> action = new CompletableFuture<>();

    private Hangup() {}

    /** A signal that comes before {@link #answerWith} waits for it. */
    public static Hangup catchSignal() {
        Hangup hangup = new Hangup();
        // By reflection, because javac warns of sun.misc in a way that cannot be suppressed.
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Object proxy = Proxy.newProxyInstance(
                    Hangup.class.getClassLoader(), new Class<?>[] {handler}, (self, method, arguments) -> {
                        hangup.action.join().run();
                        return null;
                    });
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance("HUP"), proxy);
        } catch (ReflectiveOperationException e) {
            LoggerFactory.getLogger(Hangup.class)
                    .warn("event=reload_unavailable reason=\"This JVM does not pass on SIGHUP.\"");
        }
        return hangup;
    }

    /** @param reload runs on a new daemon thread for each signal */
    void answerWith(Runnable reload) {
        action.complete(reload);
    }
}
