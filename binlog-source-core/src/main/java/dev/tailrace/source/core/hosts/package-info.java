/** Whether the followed server is keeping up, and which of the other hosts would be better. */
@NullMarked
package dev.tailrace.source.core.hosts;

import org.jspecify.annotations.NullMarked;
