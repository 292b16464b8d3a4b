/** The ports through which the engine reads a binlog. */
@NullMarked
package dev.tailrace.domain.source;

import org.jspecify.annotations.NullMarked;
