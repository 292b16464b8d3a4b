package dev.tailrace.source.core.check;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.source.core.flavour.Administration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A replica that has stopped, or filters what it applies, looks from its log like a server that is merely quiet. */
record ReplicaCheck(Administration administration, Account account) {
    private static final String TOPIC = "replication";

    List<Finding> findings() {
        List<Map<String, String>> channels = administration.channels();
        if (channels == null) {
            return List.of(Finding.warning(
                    TOPIC,
                    "The server seems to be a replica that has stopped, but the account may not see its status.",
                    List.of(account.grantGlobally(administration.channelsPrivilege()))));
        }
        List<Finding> findings = new ArrayList<>();
        for (Map<String, String> channel : channels) {
            findings.add(threads(channel));
            String filters = ChannelState.columns(channel, "replicate_(wild_)?(do|ignore)_(db|table|domain_ids)", "");
            if (!filters.isEmpty()) {
                findings.add(Finding.warning(
                        "filters",
                        "The replica applies only part of what its source logs (" + filters
                                + "), so no sink sees the rest. Follow the source, or remove the filters.",
                        List.of()));
            }
        }
        return findings;
    }

    private Finding threads(Map<String, String> channel) {
        String state = ChannelState.trouble(channel);
        if (state.isEmpty()) {
            return Finding.ok(TOPIC, "The server is a replica, and is running.");
        }
        if (!state.contains("=No")) {
            return Finding.warning(
                    TOPIC, "The server is a replica that has yet to reach its source (" + state + ").", List.of());
        }
        return Finding.failure(
                TOPIC,
                "The server is a replica that has stopped (" + state + "), so nothing new reaches its log. "
                        + (ChannelState.errors(channel).isEmpty()
                                ? "Start it"
                                : "Mend the error in its replica status and start it")
                        + ", or, if it has been promoted, reset its replication.",
                administration.toStartReplication());
    }
}
