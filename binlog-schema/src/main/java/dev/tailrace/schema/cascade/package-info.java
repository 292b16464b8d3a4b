/** Which tables a row's change reaches through foreign keys. */
@NullMarked
package dev.tailrace.schema.cascade;

import org.jspecify.annotations.NullMarked;
