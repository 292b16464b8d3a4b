/** Decodes binlog and relay log files, with no server. */
@NullMarked
package dev.tailrace.format.file;

import org.jspecify.annotations.NullMarked;
