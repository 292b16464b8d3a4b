package dev.tailrace.launcher.migrate;

import dev.tailrace.domain.settings.ConfigurationImport;
import dev.tailrace.migration.maxwell.MaxwellImport;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Provides {@code tailrace import maxwell}. */
public final class FromMaxwell implements ConfigurationImport {

    @Override
    public String tool() {
        return "maxwell";
    }

    @Override
    public String translate(Path file, @Nullable String position) {
        return PrintedConfiguration.of(
                MaxwellImport.translate(new OldFile(file).properties(), position), "Maxwell", file);
    }
}
