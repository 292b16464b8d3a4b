/** Names, values and types as PostgreSQL reads them. */
@NullMarked
package dev.tailrace.sql.postgres;

import org.jspecify.annotations.NullMarked;
