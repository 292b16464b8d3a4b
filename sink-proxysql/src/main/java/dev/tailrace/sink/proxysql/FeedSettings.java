package dev.tailrace.sink.proxysql;

import java.time.Duration;

/**
 * @param interval how long updates are gathered; zero sends each at once
 * @param ranges whether consecutive numbers share a line
 * @param maxUnsentBytes how far a client may fall behind, its first line aside
 */
record FeedSettings(String sink, ListenAddress listen, Duration interval, boolean ranges, long maxUnsentBytes) {}
