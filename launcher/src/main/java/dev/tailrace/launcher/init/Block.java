package dev.tailrace.launcher.init;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.settings.Address;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The keys of the source or the sink so far, as paths such as {@code tls.mode}, in the order in which they came. */
final class Block {
    static final String PASSWORD = "password";

    private static final Pattern ASSIGNMENT = Pattern.compile("\\s*([\\w-]+(?:\\.[\\w-]+)*)\\s*=(.*)");

    private final Map<String, Object> values = new LinkedHashMap<>();

    /** The keys that {@link #setForThisServer} has set. */
    private final Set<String> ofThisServer = new HashSet<>();

    Map<String, Object> values() {
        return Collections.unmodifiableMap(values);
    }

    boolean has(String key) {
        return values.containsKey(key);
    }

    String text(String key) {
        return String.valueOf(values.get(key));
    }

    Block set(String key, Object value) {
        values.put(key, value);
        return this;
    }

    /** For what the user has agreed to for one server. Another host or port takes it back. */
    void setForThisServer(String key, Object value) {
        set(key, value);
        ofThisServer.add(key);
    }

    void setAddress(Address address) {
        set("host", address.host()).set("port", address.port());
    }

    void setPassword(String password) {
        if (password.contains("\n") || password.contains("\r")) {
            throw new ConfigurationException("The password has a line break, which its file could not keep.");
        }
        set(PASSWORD, password);
    }

    /** Takes {@code KEY = VALUE}. A quoted value or a list is HOCON, any other is text, and none removes the key. */
    void assign(String assignment) {
        Matcher parts = ASSIGNMENT.matcher(assignment);
        if (!parts.matches()) {
            throw new ConfigurationException("Write a setting as KEY=VALUE, such as tls.ca=/etc/ssl/ca.pem.");
        }
        String key = parts.group(1);
        String value = parts.group(2).strip();
        if (key.equals(PASSWORD)) {
            throw new ConfigurationException("A password is never taken as a setting, which others can see."
                    + " It is asked for, or comes from TAILRACE_PASSWORD or TAILRACE_SINK_PASSWORD.");
        }
        ofThisServer.remove(key);
        if (key.equals("host") || key.equals("port")) {
            values.keySet().removeAll(ofThisServer);
            ofThisServer.clear();
        }
        if (value.isEmpty()) {
            values.remove(key);
        } else {
            set(key, value.matches("\".*\"|\\[.*]") ? parsed(key, value) : value);
        }
        if (hasPasswordSource()) {
            values.remove(PASSWORD);
        }
    }

    /** Whether a file or a command takes the password's place. */
    boolean hasPasswordSource() {
        return has("password-file") || has("password-command");
    }

    private static Object parsed(String key, String value) {
        try {
            return ConfigFactory.parseString("value = " + value).getAnyRef("value");
        } catch (ConfigException e) {
            throw new ConfigurationException(
                    "The value of " + key + " must be one text, or a list such as [\"a\", \"b\"].");
        }
    }
}
