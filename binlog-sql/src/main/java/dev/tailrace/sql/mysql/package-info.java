/** Names, values and types as MySQL and MariaDB read them. */
@NullMarked
package dev.tailrace.sql.mysql;

import org.jspecify.annotations.NullMarked;
