package dev.tailrace.source.core.check;

import com.github.shyiko.mysql.binlog.network.ErrorCode;
import dev.tailrace.client.Connection;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Fix;
import dev.tailrace.domain.check.ServerReport;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.source.core.history.CatalogueScan;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes all the checks of one server for one sink, and reports what a start would act on. It changes nothing. */
public final class Inspection {
    private static final String CONNECTION = ServerReport.CONNECTION;
    private static final Pattern REFUSED_HOST = Pattern.compile("(?:'@'|^Host ')([^']+)'");

    /** Every version takes these names, and until a login the version is unknown. */
    private static final String REPLICATION = "REPLICATION SLAVE, REPLICATION CLIENT";

    private final ServerSettings settings;
    private final ServerAccess access = new ServerAccess();
    private final List<Finding> ofServer = new ArrayList<>();
    private final List<Finding> ofSink = new ArrayList<>();

    public Inspection(ServerSettings settings) {
        // Under the configured id, asking for the log would evict a running process.
        this.settings = settings.withServerId(ServerSettings.randomServerId());
    }

    public ServerReport ofFeed() {
        return inspect(REPLICATION, check -> {
            readsLog(check, check.forFeed());
            ofServer.addAll(check.replication());
        });
    }

    /** @param position tells whether a server whose log can be read can carry the sink on */
    public ServerReport ofChanges(
            ChangeRequest request, boolean failsOver, BiFunction<ServerAccess, Server, Finding> position) {
        return inspect(REPLICATION + ", SELECT", check -> {
            boolean readsLog = readsLog(check, check.essentials());
            ofServer.addAll(check.replication());
            ofServer.addAll(new RowSettings(check).findings(request.selection(), failsOver));
            ofServer.add(Finding.note(
                    "unlogged",
                    "No binlog has rows for sessions with sql_log_bin=0, imported tablespaces, dropped or exchanged"
                            + " partitions, or values that ALTER TABLE fills in or converts."));
            TableFilter filter = request.selection().tables();
            CatalogueScan scan = CatalogueScan.of(check.server, filter);
            ofSink.addAll(new EveryTableCheck(check, scan).findings(request));
            ofSink.addAll(new TableCheck(check, scan, request).findings());
            ofSink.addAll(check.filters().forTables(filter));
            ofSink.addAll(StartGate.ofRules(check, request.selection(), scan));
            if (readsLog) {
                ofSink.add(position.apply(access, check.server));
            }
        });
    }

    /** @param privileges what a new account would need */
    private ServerReport inspect(String privileges, Consumer<ServerCheck> checks) {
        try (access) {
            Server server = access.connect(settings);
            ofServer.add(Finding.ok(CONNECTION, server.version() + " answers."));
            ofServer.add(tls(server.connection()));
            ServerCheck check = new ServerCheck(server);
            ofServer.add(Finding.ok("login", "The account is " + check.account + "."));
            // First, because a Galera node that is cut off refuses most queries.
            ofServer.addAll(check.cluster().membership());
            checks.accept(check);
        } catch (TailraceException e) {
            ofServer.add(explain(e, privileges));
        }
        return new ServerReport(settings.address(), ofServer, ofSink);
    }

    private Finding tls(Connection connection) {
        if (!connection.isEncrypted()) {
            return Finding.note("tls", "The link is not encrypted.");
        }
        if (connection.isVerifiedByPassword()) {
            return Finding.ok("tls", "MariaDB has made up its certificate, and proved it through the password.");
        }
        if (!settings.tls().fingerprints().isEmpty()) {
            return Finding.ok("tls", "The certificate has a fingerprint that tls.fingerprint lists.");
        }
        return switch (settings.tls().mode()) {
            case VERIFY_IDENTITY, PREFERRED_VERIFIED ->
                Finding.ok("tls", "The certificate is trusted, and names the host.");
            case VERIFY_CA -> Finding.ok("tls", "The certificate is trusted.");
            default -> Finding.note("tls", "The link is encrypted, but the certificate is not verified.");
        };
    }

    /** Adds the findings, and then whether the server hands over its log. Roles make asking surer than SHOW GRANTS. */
    private boolean readsLog(ServerCheck check, List<Finding> essentials) {
        ofServer.addAll(essentials);
        if (!check.showsEndOfLog()) {
            return false;
        }
        try (Server another = access.openAnotherConnection()) {
            another.logFrom(another.endOfLog(), false).awaitFile();
            ofServer.add(Finding.ok(ServerCheck.PRIVILEGES, "The account may read the binlog."));
            return true;
        } catch (ServerErrorException e) {
            ofServer.add(ServerCheck.lacksPrivilege(e) ? check.missingPrivileges() : Finding.failure("binlog", e));
            return false;
        }
    }

    private Finding explain(TailraceException failure, String privileges) {
        if (failure instanceof ServerErrorException refusal
                && (refusal.code() == ErrorCode.ER_ACCESS_DENIED_ERROR
                        || refusal.code() == ErrorCode.ER_ACCESS_DENIED_NO_PASSWORD_ERROR
                        || refusal.code() == ErrorCode.ER_HOST_NOT_PRIVILEGED)) {
            Matcher host = REFUSED_HOST.matcher(refusal.serverText());
            String account = Account.name(settings.login().user(), host.find() ? host.group(1) : "%");
            return Finding.failure(
                    "login",
                    failure.getMessage() + " If there is no such account yet, create it.",
                    List.of(
                            Fix.sql("CREATE USER " + account + " IDENTIFIED BY " + Fix.PASSWORD),
                            Fix.sql("GRANT " + privileges + " ON *.* TO " + account)));
        }
        if (failure instanceof TransientException && failure.getCause() instanceof IOException) {
            return Finding.failure(
                    CONNECTION,
                    failure.getMessage() + " Check the host and port, that the server runs, its bind_address, and any"
                            + " firewall between.",
                    List.of());
        }
        return Finding.failure(CONNECTION, failure);
    }
}
