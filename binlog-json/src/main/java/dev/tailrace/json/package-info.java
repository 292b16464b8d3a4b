/**
 * Change events as lines of JSON, which the JVM's zone, locale and charset do not affect.
 *
 * <p>Values are the stored ones, even where a text SELECT shows less: it rounds a FLOAT. A code that its character set
 * leaves unassigned is {@code ?}, as on the server. MySQL 5.7.20 prints JSON without escaping U+001F or the line breaks in
 * base64; we escape them, as 8.0 does.
 */
@NullMarked
package dev.tailrace.json;

import org.jspecify.annotations.NullMarked;
