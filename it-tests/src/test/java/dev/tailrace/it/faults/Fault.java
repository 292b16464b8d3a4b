package dev.tailrace.it.faults;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What can go wrong in a round, and how often each does in a long one. */
enum Fault {
    KILL(14, Faults::kill),
    TERMINATE(6, Faults::terminate),
    SUSPEND(2, Faults::suspend),
    CUT(14, Faults::cut),
    CUT_AT_A_BYTE(24, Faults::cutAtAByte),
    FREEZE(3, Faults::freeze),
    KILL_SESSIONS(8, Faults::killSessions),
    HANG_UP_ON_BLOCKED_READER(1, Faults::hangUpOnBlockedReader),
    RESTART_SERVER(2, Faults::restartServer),
    CRASH_SERVER(3, Faults::crashServer),
    FAIL_OVER(3, Faults::failOver),
    STALL_STANDBY(2, Faults::stallStandby),
    WRITE_ERRANTLY(3, Faults::writeErrantly),
    RESEED_STANDBY(2, Faults::reseedStandby),
    RESTORE_STANDBY(1, Faults::restoreStandby),
    ALTER_UNLOGGED(2, Faults::alterUnlogged),
    FILL_OUTPUT(3, Faults::fillOutput),
    REFUSE_POSTS(7, faults -> faults.mistreatPosts(Webhook.Mood.REFUSES)),
    LOSE_ANSWERS(7, faults -> faults.mistreatPosts(Webhook.Mood.LOSES_ANSWERS)),
    STALL_POSTS(3, faults -> faults.mistreatPosts(Webhook.Mood.STALLS));

    private final int weight;

    @SuppressWarnings("ImmutableEnumChecker") // These hold no state.
    private final Consumer<Faults> injection;

    Fault(int weight, Consumer<Faults> injection) {
        this.weight = weight;
        this.injection = injection;
    }

    /** Every kind once as far as the count allows, and the rest by weight, in random order. */
    static List<Fault> schedule(int count, Random random) {
        List<Fault> weighted = Stream.of(values())
                .flatMap(fault -> Collections.nCopies(fault.weight, fault).stream())
                .toList();
        List<Fault> schedule = new ArrayList<>(List.of(values()));
        if (count < schedule.size()) {
            schedule.remove(RESTORE_STANDBY); // It takes two starts of a server, so a short round goes without.
        }
        while (schedule.size() < count) {
            schedule.add(weighted.get(random.nextInt(weighted.size())));
        }
        Collections.shuffle(schedule, random);
        return schedule.subList(0, count);
    }

    void inject(Faults faults) {
        injection.accept(faults);
    }
}
