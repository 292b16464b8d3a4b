/** The connection to a server: packets, TLS, logins, queries and the binlog dump. */
@NullMarked
package dev.tailrace.client;

import org.jspecify.annotations.NullMarked;
