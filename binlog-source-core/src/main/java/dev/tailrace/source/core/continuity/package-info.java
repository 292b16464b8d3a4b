/** What a sink has been through, and the proofs that another server's log goes on from there. */
@NullMarked
package dev.tailrace.source.core.continuity;

import org.jspecify.annotations.NullMarked;
