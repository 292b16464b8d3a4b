package dev.tailrace.launcher.process;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.engine.monitor.SinkState;
import dev.tailrace.launcher.check.ReloadCheckup;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import dev.tailrace.launcher.process.Runner.Running;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the file again, and restarts the sinks that have changed. Nothing is touched until the whole file has passed. */
final class Reloader implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);

    private final Path file;
    private final Runner runner;
    private final Map<String, Object> fixed;

    Reloader(Path file, Configuration first, Runner runner) {
        this.file = file;
        this.runner = runner;
        this.fixed = fixedSettings(first);
    }

    @Override
    public synchronized void run() {
        LOG.info("event=reloading file=\"{}\"", file);
        try {
            reload();
        } catch (TailraceException e) {
            LOG.error("event=reload_refused note=\"The old configuration stays.\" error=\"{}\"", e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOG.error("event=reload_refused error=\"A fault in Tailrace or a plugin.\"", e);
        }
    }

    private void reload() throws InterruptedException {
        List<Running> before = runner.running();
        Configuration next =
                Configuration.load(file, before.stream().map(Running::sink).toList());
        // Each sink was built to check its settings. Those that no pipeline takes are closed again.
        List<SinkConfiguration> unused = new ArrayList<>(next.sinks());
        try {
            requireSameFixedSettings(next);
            List<Running> old = before.stream()
                    .filter(running -> next.sinks().stream().noneMatch(running.sink()::isSameAs))
                    .toList();
            List<SinkConfiguration> fresh = next.sinks().stream()
                    .filter(sink -> before.stream().map(Running::sink).noneMatch(sink::isSameAs))
                    .toList();
            Set<String> stopping = labels(old.stream().map(Running::sink).toList());
            Set<String> starting = labels(fresh);
            ReloadCheckup.require(fresh, mayWait(old, starting), next.stateFolder(), file);
            if (runner.replace(old, fresh, next)) {
                unused.removeIf(sink -> starting.contains(sink.label()));
                next.log().apply();
                LOG.info(
                        "event=reloaded restarted=\"{}\" added=\"{}\" removed=\"{}\" unchanged={}",
                        listed(starting, stopping::contains),
                        listed(starting, label -> !stopping.contains(label)),
                        listed(stopping, label -> !starting.contains(label)),
                        before.size() - old.size());
            }
        } finally {
            unused.forEach(sink -> sink.sink().close());
        }
    }

    /** A sink may start into an outage unless a working one stops for it. A removed one may just have been renamed. */
    private static Predicate<String> mayWait(List<Running> old, Set<String> starting) {
        Set<SinkState> working = Set.of(SinkState.STREAMING, SinkState.SNAPSHOT);
        Set<String> atStake = labels(old.stream()
                .filter(running -> working.contains(running.pipeline().meter().state()))
                .map(Running::sink)
                .toList());
        return label -> !atStake.contains(label) && starting.containsAll(atStake);
    }

    private void requireSameFixedSettings(Configuration next) {
        Map<String, Object> wanted = fixedSettings(next);
        String changed = listed(fixed.keySet(), key -> !Objects.equals(fixed.get(key), wanted.get(key)));
        if (!changed.isEmpty()) {
            throw new ConfigurationException(
                    "A reload cannot change " + changed + ". Restart Tailrace, or take that change back.");
        }
    }

    private static Map<String, Object> fixedSettings(Configuration configuration) {
        return new TreeMap<>(Map.of(
                "state-dir", configuration.stateFolder().normalize(),
                "plugin-dir", configuration.pluginFolder().normalize(),
                "status.listen", Objects.requireNonNullElse(configuration.status(), ""),
                "status.jmx", configuration.jmx()));
    }

    private static Set<String> labels(List<SinkConfiguration> sinks) {
        return new TreeSet<>(sinks.stream().map(SinkConfiguration::label).toList());
    }

    private static String listed(Set<String> names, Predicate<String> wanted) {
        return String.join(",", names.stream().filter(wanted).toList());
    }
}
