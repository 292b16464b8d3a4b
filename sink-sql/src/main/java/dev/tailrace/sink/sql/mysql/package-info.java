/** All that is peculiar to MySQL and MariaDB as targets. */
@NullMarked
package dev.tailrace.sink.sql.mysql;

import org.jspecify.annotations.NullMarked;
