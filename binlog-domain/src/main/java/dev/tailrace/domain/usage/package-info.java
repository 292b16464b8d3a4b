/** What fills a binlog: each of its bytes, with the table and the operation that it is there for. */
@NullMarked
package dev.tailrace.domain.usage;

import org.jspecify.annotations.NullMarked;
