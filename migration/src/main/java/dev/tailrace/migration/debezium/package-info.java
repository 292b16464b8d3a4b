/** The keys and offsets of Debezium's MySQL and MariaDB connectors, from 1.x to 3.7. */
@NullMarked
package dev.tailrace.migration.debezium;

import org.jspecify.annotations.NullMarked;
