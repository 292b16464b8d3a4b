package dev.tailrace.benchmarks.gtid;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One library doing one operation on one shape. Each trial has a JVM to itself, so the task's call is inlined. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH fills the fields.
public class Trial {
    @Param
    public Library library;

    @Param
    public Operation operation;

    @Param("1x1")
    public String shape;

    private Supplier<Object> task;

    @Setup
    public void prepare() {
        task = requireNonNull(library.task(operation, Shape.parse(shape)));
    }

    @Benchmark
    public Object call() {
        return task.get();
    }
}
