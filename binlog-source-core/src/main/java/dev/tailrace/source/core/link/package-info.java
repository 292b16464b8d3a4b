/** The link to a server: packets, TLS, logins, queries and the raw stream of events. */
@NullMarked
package dev.tailrace.source.core.link;

import org.jspecify.annotations.NullMarked;
