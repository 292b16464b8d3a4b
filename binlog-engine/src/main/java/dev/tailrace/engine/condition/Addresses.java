package dev.tailrace.engine.condition;

import dev.tailrace.domain.table.TypeName;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** INET4 and INET6 as bytes, which is how they are ordered. */
final class Addresses {
    private static final Pattern DOTTED = Pattern.compile("(?:(?:0|[1-9]\\d{0,2})\\.){3}(?:0|[1-9]\\d{0,2})");
    private static final Pattern GROUPS = Pattern.compile("(?=.*:)[\\p{XDigit}:.]{2,45}");

    private Addresses() {}

    /** Sixteen bytes for either type, or null if the text is no address of that type. */
    static byte @Nullable [] parse(TypeName type, String text) {
        boolean four = type == TypeName.INET4;
        if (!(four ? DOTTED : GROUPS).matcher(text).matches()) {
            return null;
        }
        try {
            // What stands in brackets is never looked up as a host name.
            byte[] address = InetAddress.getByName((four ? "[::ffff:" : "[") + text + "]")
                    .getAddress();
            // The JDK shortens a mapped address.
            return address.length > 4
                    ? address
                    : new byte[] {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, address[0], address[1], address[2], address[3]};
        } catch (UnknownHostException e) {
            return null;
        }
    }
}
