package dev.tailrace.benchmarks.measure;

/** One tool's work on one workload, which can be done many times. */
public interface Job {
    String name();

    /** Prepares a run, which is not timed, and returns its command. */
    ProcessBuilder prepare();

    /** Does the work once, and fails unless all of it shows in the output. */
    void verify();
}
