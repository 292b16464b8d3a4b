package dev.tailrace.launcher.config;

import com.typesafe.config.ConfigResolver;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import dev.tailrace.domain.settings.SecretText;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes <code>${file."PATH"}</code> stand for a file's text, wherever <code>${NAME}</code> can stand for a variable.
 *
 * @param folder against which relative paths are resolved
 */
record SecretFiles(Path folder) implements ConfigResolver {
    /** The file that a substitution names, or null if it names a variable. */
    @Nullable
    Path fileOf(String substitution) {
        // An included file's substitutions begin with the keys of the block that includes it.
        List<String> keys = ConfigUtil.splitPath(substitution);
        int word = keys.subList(0, keys.size() - 1).lastIndexOf("file");
        return word < 0 ? null : folder.resolve(String.join(".", keys.subList(word + 1, keys.size())));
    }

    @Override
    public @Nullable ConfigValue lookup(String substitution) {
        Path file = fileOf(substitution);
        // Only the caller knows whether a missing one is optional.
        return file == null
                ? null
                : SecretText.read(file).map(ConfigValueFactory::fromAnyRef).orElse(null);
    }

    @Override
    public ConfigResolver withFallback(ConfigResolver fallback) {
        return this;
    }
}
