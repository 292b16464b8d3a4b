/** What is particular to MariaDB: its GTIDs, its dump request and its own events. */
@NullMarked
package dev.tailrace.source.mariadb;

import org.jspecify.annotations.NullMarked;
