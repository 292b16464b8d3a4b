import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.engine.ChangeFollower;
import dev.tailrace.engine.ChangeSelector;
import java.nio.file.Path;
import java.util.List;

/**
 * Prints a server's row changes as they commit, and resumes where it left off.
 *
 * <pre>
 * MYSQL_PASSWORD=... java -cp launcher/target/tailrace.jar examples/java/FollowServer.java db1 3306 cdc ca.pem 'shop.*'
 * </pre>
 */
public class FollowServer {
    public static void main(String[] args) throws InterruptedException {
        Login login = new Login(args[2], System.getenv("MYSQL_PASSWORD"));
        TlsSettings tls = new TlsSettings(
                TlsSettings.Mode.VERIFY_IDENTITY, Path.of(args[3]), null, null, null, List.of(), List.of());

        try (ChangeFollower follower = ChangeFollower.of(args[0], Integer.parseInt(args[1]), login, tls)
                .select(ChangeSelector.tables(args[4]))
                .stateFolder(Path.of("state"))
                .maxReconnects(10)
                .open()) {
            Runtime.getRuntime().addShutdownHook(new Thread(follower::close));
            System.err.println("Following.");

            for (ChangeEvent event = follower.take(); event != null; event = follower.take()) {
                if (event instanceof RowChange change) {
                    var row = change.after() == null ? change.before() : change.after();
                    System.out.println(change.type() + " " + change.table() + " " + row.toMap());
                }
            }
        }
    }
}
