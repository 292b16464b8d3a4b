/** What the MySQL and MariaDB modules each supply to the shared reading loop. */
@NullMarked
package dev.tailrace.source.core.flavour;

import org.jspecify.annotations.NullMarked;
