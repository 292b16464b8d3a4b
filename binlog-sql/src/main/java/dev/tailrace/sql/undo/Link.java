package dev.tailrace.sql.undo;

import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.TableName;

/** A foreign key of today. */
record Link(TableName child, ForeignKey key) {}
