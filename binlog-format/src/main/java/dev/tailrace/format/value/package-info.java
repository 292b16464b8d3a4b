/** How each kind of value is stored in a logged row, and the readers that decode them. */
@NullMarked
package dev.tailrace.format.value;

import org.jspecify.annotations.NullMarked;
