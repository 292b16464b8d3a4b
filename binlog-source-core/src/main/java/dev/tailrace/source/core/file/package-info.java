/** Decodes binlog and relay log files, with no server. */
@NullMarked
package dev.tailrace.source.core.file;

import org.jspecify.annotations.NullMarked;
