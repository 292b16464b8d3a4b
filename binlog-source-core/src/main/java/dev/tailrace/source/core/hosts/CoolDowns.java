package dev.tailrace.source.core.hosts;

import java.util.HashMap;
import java.util.Map;

/** Keeps a sink away from hosts for a while: twice as long each time, unless the last was long ago. */
final class CoolDowns {
    private static final int MOST_DOUBLINGS = 4;

    private final long shortest;
    private final Map<String, CoolDown> byAddress = new HashMap<>();

    private record CoolDown(long since, int doublings) {}

    /** Times are in nanoseconds. */
    CoolDowns(long shortest) {
        this.shortest = shortest;
    }

    void begin(String address, long now) {
        CoolDown last = byAddress.get(address);
        int doublings = last == null || now - last.since() > shortest << (MOST_DOUBLINGS + 1)
                ? 0
                : Math.min(last.doublings() + 1, MOST_DOUBLINGS);
        byAddress.put(address, new CoolDown(now, doublings));
    }

    boolean isOver(String address, long now) {
        CoolDown coolDown = byAddress.get(address);
        return coolDown == null || now - coolDown.since() >= shortest << coolDown.doublings();
    }

    void cancel(String address) {
        byAddress.remove(address);
    }
}
