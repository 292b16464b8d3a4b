package dev.tailrace.source.mysql;

import com.github.shyiko.mysql.binlog.GtidSet;
import com.github.shyiko.mysql.binlog.network.protocol.command.DumpBinaryLogGtidCommand;
import dev.tailrace.client.Commands;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.MySqlGtidSet;
import java.util.ArrayList;
import java.util.List;

/** The command that asks MySQL for every transaction outside a GTID set. */
final class GtidDump {
    private GtidDump() {}

    static byte[] command(MySqlGtidSet executed, long serverId) {
        return Commands.bytesOf(
                new DumpBinaryLogGtidCommand(serverId, "", FilePosition.FIRST_EVENT, forConnector(executed)));
    }

    /** Not by way of text, which takes the connector a time that grows with the square of a server's intervals. */
    private static GtidSet forConnector(MySqlGtidSet set) {
        GtidSet converted = new GtidSet("");
        List<MySqlGtidSet.Interval> intervals = set.intervals();
        List<GtidSet.Interval> ofOneSource = new ArrayList<>();
        for (int i = 0; i < intervals.size(); i++) {
            MySqlGtidSet.Interval interval = intervals.get(i);
            ofOneSource.add(new GtidSet.Interval(interval.first(), interval.last()));
            if (i + 1 == intervals.size() || !haveOneSource(interval, intervals.get(i + 1))) {
                converted.putUUIDSet(new GtidSet.UUIDSet(interval.uuid(), interval.tag(), ofOneSource));
                ofOneSource = new ArrayList<>();
            }
        }
        return converted;
    }

    private static boolean haveOneSource(MySqlGtidSet.Interval one, MySqlGtidSet.Interval other) {
        return one.uuid().equals(other.uuid()) && one.tag().equals(other.tag());
    }
}
