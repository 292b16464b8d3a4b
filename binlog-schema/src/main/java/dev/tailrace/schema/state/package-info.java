/** What is known of a server's databases and tables at one position, and its stored form. */
@NullMarked
package dev.tailrace.schema.state;

import org.jspecify.annotations.NullMarked;
