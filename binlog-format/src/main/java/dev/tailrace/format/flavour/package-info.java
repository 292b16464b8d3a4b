/** What MySQL and MariaDB each supply for reading their binlogs. */
@NullMarked
package dev.tailrace.format.flavour;

import org.jspecify.annotations.NullMarked;
