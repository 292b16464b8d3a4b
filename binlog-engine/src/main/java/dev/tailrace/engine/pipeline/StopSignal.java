package dev.tailrace.engine.pipeline;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Tells a pipeline's threads to stop, and wakes those that are pausing. */
final class StopSignal {
    private final CountDownLatch latch = new CountDownLatch(1);

    void raise() {
        latch.countDown();
    }

    boolean isRaised() {
        return latch.getCount() == 0;
    }

    /** Waits for the signal, at most this long, and tells whether it came. An interrupt raises it. */
    boolean await(long millis) {
        try {
            return latch.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            raise();
            return true;
        }
    }
}
