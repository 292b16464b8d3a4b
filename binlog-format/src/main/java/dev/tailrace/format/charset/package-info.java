/** The servers' character sets and collations, converted as the servers convert them. */
@NullMarked
package dev.tailrace.format.charset;

import org.jspecify.annotations.NullMarked;
