package dev.tailrace.domain.position;

/** The global identifier of one transaction. {@code toString} spells it as the server does. */
public sealed interface Gtid permits MySqlGtid, MariaDbGtid {}
