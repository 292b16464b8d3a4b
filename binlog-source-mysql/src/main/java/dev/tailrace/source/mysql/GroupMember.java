package dev.tailrace.source.mysql;

import dev.tailrace.client.Connection;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.source.core.flavour.ClusterNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A member of Group Replication. The group gives out the GTIDs, so they mean the same on every member. */
record GroupMember(String cluster, @Nullable String trouble) implements ClusterNode {
    static final String GROUP_NAME = "group_replication_group_name";

    /** SHOW REPLICA STATUS leaves the group's channels out. */
    static GroupMember read(Connection connection, String group) {
        try {
            return new GroupMember(
                    group,
                    trouble(connection.query("SELECT MEMBER_STATE, MEMBER_ID = @@server_uuid, @@GLOBAL.read_only"
                            + " FROM performance_schema.replication_group_members")));
        } catch (ServerErrorException denied) {
            // A member that has dropped out then shows only by falling behind the other hosts.
            return new GroupMember(group, null);
        }
    }

    private static @Nullable String trouble(List<List<@Nullable String>> members) {
        long unreachable = 0;
        for (List<@Nullable String> member : members) {
            // A server that has never joined lists itself without an id.
            boolean self = members.size() == 1 || "1".equals(member.get(1));
            // One that was taken out of the group to be used alone is writable again.
            if (self && !"ONLINE".equals(member.get(0)) && !"0".equals(member.get(2))) {
                return "is not online in its replication group (MEMBER_STATE=" + member.get(0) + ")";
            }
            unreachable += "UNREACHABLE".equals(member.get(0)) ? 1 : 0;
        }
        return unreachable > 0 && 2 * unreachable >= members.size()
                ? "cannot reach a majority of its replication group"
                : null;
    }
}
