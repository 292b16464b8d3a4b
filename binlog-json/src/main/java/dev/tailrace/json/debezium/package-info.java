/**
 * Debezium's messages, apart from how they are spelled: JSON and Kafka Connect's structs are both built from these.
 *
 * <p>A snapshot's markers give no message. {@code source.snapshot} marks a table's first and last row instead, and a mark is
 * missing if there is no row to carry it, as when the last SELECT finds none. A STATEMENT changed data, so it is a schema
 * change message whatever the options, without its context. In {@code tableChanges}, spatial types but POINT are GEOMETRY,
 * and the default character set, defaults, {@code autoIncremented}, {@code generated} and a stand-in key are left out.
 */
@NullMarked
package dev.tailrace.json.debezium;

import org.jspecify.annotations.NullMarked;
