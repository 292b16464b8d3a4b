/** The servers' character sets and collations, converted as the servers convert them. */
@NullMarked
package dev.tailrace.source.core.charset;

import org.jspecify.annotations.NullMarked;
