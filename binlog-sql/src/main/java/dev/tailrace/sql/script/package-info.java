/** Scripts for the command-line clients of MySQL and MariaDB. */
@NullMarked
package dev.tailrace.sql.script;

import org.jspecify.annotations.NullMarked;
