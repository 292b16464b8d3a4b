/** How a plugin reads its part of the configuration. */
@NullMarked
package dev.tailrace.domain.settings;

import org.jspecify.annotations.NullMarked;
