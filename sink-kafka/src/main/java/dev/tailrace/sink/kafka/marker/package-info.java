/**
 * Makes sure that each transaction has ended on every partition that it wrote to.
 *
 * <p>Kafka's coordinator decides a transaction, and then writes a marker to each of its partitions. It skips a partition
 * that has no leader at that moment, taking it for deleted. The records there <em>hang</em>: consumers cannot read past
 * them, and the producer's next marker on that partition decides them. A later abort would so lose committed records, and
 * a later commit would publish aborted ones.
 *
 * <p>So no transaction begins until the last one's markers are all there, and only the last can hang.
 * {@link dev.tailrace.sink.kafka.marker.Recovery} works out how it ended, and has the missing markers written.
 *
 * <p>That needs the producer id that the records have. Kafka replaces it after 32,766 transactions, and after
 * {@code transactional.id.expiration.ms} without any. Records that hang across such a change stay unreadable until an
 * operator aborts them. The sink waits for that, and then stops if they had been committed.
 */
@NullMarked
package dev.tailrace.sink.kafka.marker;

import org.jspecify.annotations.NullMarked;
