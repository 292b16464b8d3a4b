package dev.tailrace.it.server;

import dev.tailrace.it.support.Await;

/** Sets up replication between test servers, in the words that each version knows. */
public final class Replication {
    private Replication() {}

    /** Makes the replica follow this source by GTID, in place of any earlier one. */
    public static void follow(Server replica, Server source) {
        ServerKind kind = replica.kind();
        String change = "CHANGE MASTER TO MASTER_HOST='%s', MASTER_PORT=%s, MASTER_USER='%s', MASTER_PASSWORD='%s', "
                        .formatted(source.hostForPeers(), source.value("SELECT @@port"), Server.USER, Server.PASSWORD)
                + (kind.isMariaDb() ? "MASTER_USE_GTID=current_pos" : "MASTER_AUTO_POSITION=1, MASTER_RETRY_COUNT=1000")
                + ", MASTER_CONNECT_RETRY=1"
                + (kind.isAtLeast(ServerKind.MYSQL_8_0) ? ", GET_MASTER_PUBLIC_KEY=1" : "");
        // This also discards the relay log, which a crash may have torn.
        detach(replica);
        replica.execute(inWordsOf(kind, change), inWordsOf(kind, "START SLAVE"));
    }

    /** Stops following, as when the replica is promoted. */
    public static void detach(Server replica) {
        replica.execute(inWordsOf(replica.kind(), "STOP SLAVE"), inWordsOf(replica.kind(), "RESET SLAVE ALL"));
    }

    /** Stops both threads, and keeps the source. */
    public static void pause(Server replica) {
        replica.execute(inWordsOf(replica.kind(), "STOP SLAVE"));
    }

    public static void resume(Server replica) {
        replica.execute(inWordsOf(replica.kind(), "START SLAVE"));
    }

    /** Empties a server's log, and has it forget every GTID. */
    public static void resetLog(Server server) {
        server.execute(server.kind().isAtLeast(ServerKind.MYSQL_8_4) ? "RESET BINARY LOGS AND GTIDS" : "RESET MASTER");
    }

    /** Leaves a server as loading a dump does, short of its tables: with an empty log, and the dump's GTIDs. */
    public static void seedAt(Server server, String gtids) {
        detach(server);
        resetLog(server);
        server.execute(
                "SET GLOBAL " + (server.kind().isMariaDb() ? "gtid_slave_pos" : "gtid_purged") + " = '" + gtids + "'");
    }

    /** Returns once the replica has applied all that the source has committed by now. */
    public static void awaitCaughtUp(Server replica, Server source) {
        String gtids = source.executedGtids();
        String wait = replica.kind().isMariaDb() ? "MASTER_GTID_WAIT" : "WAIT_FOR_EXECUTED_GTID_SET";
        Await.until(
                "the replica to apply " + gtids,
                () -> replica.value("SELECT " + wait + "('" + gtids + "', 1)").equals("0"));
    }

    /** Options for a server that can be either end of semi-synchronous replication, once its variables enable that. */
    public static String[] semiSyncOptions(ServerKind kind) {
        return kind.isMariaDb()
                ? new String[0]
                : new String[] {
                    kind.isAtLeast(ServerKind.MYSQL_8_0)
                            ? "--plugin-load-add=semisync_source.so;semisync_replica.so"
                            : "--plugin-load-add=semisync_master.so;semisync_slave.so"
                };
    }

    private static String inWordsOf(ServerKind kind, String statement) {
        return kind.isAtLeast(ServerKind.MYSQL_8_0)
                ? statement
                        .replace("CHANGE MASTER", "CHANGE REPLICATION SOURCE")
                        .replace("MASTER_", "SOURCE_")
                        .replace("SLAVE", "REPLICA")
                : statement;
    }
}
