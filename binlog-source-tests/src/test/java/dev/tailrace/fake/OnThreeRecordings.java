package dev.tailrace.fake;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a test that reads the log many times on one {@link Recording} for each kind of position. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "{0}")
@EnumSource(
        value = Recording.class,
        names = {"MARIADB_11_8", "MYSQL_5_7", "MYSQL_8_4"})
public @interface OnThreeRecordings {}
