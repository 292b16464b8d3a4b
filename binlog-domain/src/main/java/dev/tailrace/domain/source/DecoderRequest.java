package dev.tailrace.domain.source;

import dev.tailrace.domain.change.Transaction;
import java.util.function.Predicate;

/**
 * What to report of binlog files.
 *
 * @param transactions chooses the transactions whose changes are reported; DDL in the others still counts
 */
public record DecoderRequest(Selection selection, Predicate<Transaction> transactions) {}
