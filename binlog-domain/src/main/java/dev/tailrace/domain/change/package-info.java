/** What a sink receives: changes to rows and tables, in commit order. */
@NullMarked
package dev.tailrace.domain.change;

import org.jspecify.annotations.NullMarked;
