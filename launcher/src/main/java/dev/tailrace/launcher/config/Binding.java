package dev.tailrace.launcher.config;

import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.GtidSink;
import dev.tailrace.domain.sink.Sink;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A sink's block, bound to one of the sources that it takes. Each has a pipeline. */
public final class Binding {
    static final String SOURCES_KEY = "sources";
    private static final String SEPARATOR = "@";

    private final String sink;
    private final HoconSettings block;
    private final SourceConfiguration source;
    private final SourceScope scope;
    private final SinkTypes types;
    private final int slot;
    private final BlockContents own;
    private final BlockContents withDefaults;

    private Binding(
            String sink,
            HoconSettings block,
            SourceConfiguration source,
            SourceScope scope,
            SinkTypes types,
            int slot) {
        this.sink = sink;
        this.block = block.within(scope);
        this.source = source;
        this.scope = scope;
        this.types = types;
        this.slot = slot;
        this.own = block.contents(false);
        this.withDefaults = block.contents(true);
    }

    /** @param slot what the sink adds to each source's {@code server-id} */
    static List<Binding> all(String sink, HoconSettings block, SourceBlocks sources, SinkTypes types, int slot) {
        if (sources.areNamed() && sink.contains(SEPARATOR)) {
            throw block.invalid("type", "belongs to a sink with @ in its name, where SINK@SOURCE needs it. Rename it");
        }
        List<SourceConfiguration> taken = sources.takenBy(block);
        List<Binding> bindings = new ArrayList<>();
        for (SourceConfiguration source : taken) {
            Binding binding = new Binding(sink, block, source, source.scope(taken.size() > 1), types, slot);
            bindings.add(binding.wasSource() && binding.mirrorsToNamedTargets() ? binding.twin() : binding);
        }
        return bindings;
    }

    /** The name of the sink's block. */
    public String sink() {
        return sink;
    }

    /** Empty for the single {@code source}. */
    public Optional<String> source() {
        return block.source();
    }

    /** What commands, logs and the status page call the pipeline: {@code SINK} or {@code SINK@SOURCE}. */
    public String label() {
        return source().map(name -> sink + SEPARATOR + name).orElse(sink);
    }

    /** Whether its source says {@code was-source}. */
    public boolean wasSource() {
        return scope.name() != null && source.scope(false).plainNames();
    }

    /** What its state is stored under. The source that says {@code was-source} keeps the sink's plain name. */
    public String storedName() {
        return scope.qualify(sink, SEPARATOR);
    }

    /** Builds the sink anew, since one can be opened only once. */
    public SinkConfiguration build() {
        return new SinkBlock(this, block).read(source, slot);
    }

    /**
     * This binding as it would be with {@code was-source} the other way round, if a position that is stored there would
     * belong to no pipeline.
     */
    public Optional<Binding> unclaimedTwin() {
        return scope.name() == null || source.anotherWasSource() ? Optional.empty() : Optional.of(twin());
    }

    /** Such targets are not those that the single source filled, so its position says nothing about them. */
    private boolean mirrorsToNamedTargets() {
        if (!own.mentions("{source}")) {
            return false;
        }
        try (Sink trial = build().sink()) {
            return trial instanceof ChangeSink changes && changes.mirror().isPresent();
        }
    }

    private Binding twin() {
        SourceScope other = new SourceScope(scope.name(), !scope.plainNames(), scope.oneOfSeveral());
        return new Binding(sink, block, source, other, types, slot);
    }

    SinkTypes types() {
        return types;
    }

    int slot() {
        return slot;
    }

    Sink newSink(Set<String> commonKeys) {
        Set<String> keys = new HashSet<>(commonKeys);
        if (scope.name() != null) {
            keys.add(SOURCES_KEY);
        }
        Sink created = types.create(storedName(), block, keys);
        if (created instanceof GtidSink && scope.oneOfSeveral()) {
            throw block.invalid(
                    SOURCES_KEY,
                    "must name one source, as in [" + scope.name() + "]: a GTID feed speaks for one server");
        }
        return created;
    }

    /** @param usesDefaults whether {@code sink-defaults} bears on the sink */
    boolean isSameAs(Binding other, boolean usesDefaults) {
        return label().equals(other.label())
                && storedName().equals(other.storedName())
                && source.isSameAs(other.source)
                && (usesDefaults ? withDefaults.matches(other.withDefaults) : own.matches(other.own));
    }
}
