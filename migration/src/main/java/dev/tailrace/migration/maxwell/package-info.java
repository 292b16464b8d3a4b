/** The keys and positions of Maxwell. */
@NullMarked
package dev.tailrace.migration.maxwell;

import org.jspecify.annotations.NullMarked;
