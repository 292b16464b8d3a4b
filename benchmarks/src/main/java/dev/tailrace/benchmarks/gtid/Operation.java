package dev.tailrace.benchmarks.gtid;

/** What is timed. The two ways of adding record one GTID a call, from one server or from each in turn. */
public enum Operation {
    PARSE,
    PRINT,
    ADD,
    ADD_IN_TURN,
    CONTAINS,
    CONTAINS_ALL,
    UNION,
    SUBTRACT
}
