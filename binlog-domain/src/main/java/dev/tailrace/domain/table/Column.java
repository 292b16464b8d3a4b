package dev.tailrace.domain.table;

/**
 * A column as it was when a row was written.
 *
 * @param index its place in {@link Table#columns()}, from 0
 */
public record Column(int index, String name, DataType type, boolean nullable) {}
