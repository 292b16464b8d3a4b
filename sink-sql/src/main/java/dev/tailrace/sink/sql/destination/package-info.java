/** What a mirror needs of the server that it writes to, and how source tables map to tables there. */
@NullMarked
package dev.tailrace.sink.sql.destination;

import org.jspecify.annotations.NullMarked;
