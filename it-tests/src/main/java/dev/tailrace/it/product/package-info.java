/** The packaged product, run as its users run it. */
@NullMarked
package dev.tailrace.it.product;

import org.jspecify.annotations.NullMarked;
