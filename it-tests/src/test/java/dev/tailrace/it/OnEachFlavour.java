package dev.tailrace.it;

import dev.tailrace.it.server.ServerKind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Runs a test on MariaDB and MySQL 8.4; see {@link OnServers}. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@OnServers({ServerKind.MARIADB, ServerKind.MYSQL_8_4})
public @interface OnEachFlavour {}
