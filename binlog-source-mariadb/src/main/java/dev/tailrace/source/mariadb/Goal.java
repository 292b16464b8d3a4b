package dev.tailrace.source.mariadb;

/** What is to be proved of a logged transaction. */
enum Goal {
    /** A SELECT sees it. DDL is so once all before it is, because it keeps its tables locked until it is done. */
    READABLE,

    /** It is past its semi-synchronous wait. */
    ACKNOWLEDGED
}
