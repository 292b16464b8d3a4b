import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.engine.BinlogParser;
import dev.tailrace.engine.ChangeSelector;
import java.io.IOException;

/**
 * Lists the changes in the binlog bytes that arrive on standard input.
 *
 * <pre>
 * java -cp launcher/target/tailrace.jar examples/java/ParseBytes.java 'shop.*' &lt; binlog.000007
 * </pre>
 */
public class ParseBytes {
    public static void main(String[] patterns) throws IOException {
        try (BinlogParser parser = BinlogParser.open(ChangeSelector.tables(patterns).withStatements())) {
            parser.startFile("stdin");
            byte[] chunk = new byte[1 << 18];
            for (int length = System.in.read(chunk); length >= 0; length = System.in.read(chunk)) {
                parser.feed(chunk, 0, length);
                print(parser);
            }
            parser.endFile();
            print(parser);
        }
    }

    private static void print(BinlogParser parser) {
        for (ChangeEvent event = parser.poll(); event != null; event = parser.poll()) {
            System.out.println(event.type() + " " + event.table() + " " + event.transaction().id());
        }
    }
}
