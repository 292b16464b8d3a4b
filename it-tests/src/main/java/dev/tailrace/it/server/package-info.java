/** Real MySQL and MariaDB servers, as local processes or containers. */
@NullMarked
package dev.tailrace.it.server;

import org.jspecify.annotations.NullMarked;
