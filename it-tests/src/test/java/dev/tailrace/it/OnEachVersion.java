package dev.tailrace.it;

import dev.tailrace.it.server.ServerKind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Runs a test on every kind of server; see {@link OnServers}. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@OnServers({
    ServerKind.MARIADB,
    ServerKind.MARIADB_10_5,
    ServerKind.MARIADB_11_8,
    ServerKind.MYSQL_5_7,
    ServerKind.MYSQL_8_0,
    ServerKind.MYSQL_8_4,
    ServerKind.MYSQL_9
})
public @interface OnEachVersion {}
