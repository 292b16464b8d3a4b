package dev.tailrace.migration.name;

import dev.tailrace.migration.Translation;
import java.util.List;

/** The tables that are in some of {@code include} and in none of {@code exclude}. */
public record TableSet(List<Names> include, List<Names> exclude) {
    public static final TableSet ALL = new TableSet(List.of(Names.EVERY_TABLE), List.of());

    /** What has no effect is left out, so that it need not be translated. */
    public static TableSet of(List<Names> include, List<Names> exclude) {
        List<Names> left = Names.widest(include).stream()
                .filter(tables -> exclude.stream().noneMatch(out -> out.covers(tables)))
                .toList();
        return new TableSet(left, new TableSet(left, List.of()).relevant(exclude));
    }

    /** What matters here of some tables or columns. That can be exact where the whole is not. */
    public List<Names> relevant(List<Names> all) {
        return Names.widest(all.stream()
                .flatMap(names -> {
                    List<Names> here = within(names);
                    return names.isExact() && !here.isEmpty() ? List.of(names).stream() : here.stream();
                })
                .toList());
    }

    /** Those of some tables or columns that may lie in this set. */
    public List<Names> within(Names names) {
        return include.stream()
                .flatMap(tables -> names.within(tables).stream())
                .filter(part -> exclude.stream().noneMatch(out -> out.covers(part)))
                .toList();
    }

    public void writeInclude(Translation to, String origin) {
        if (include.stream().anyMatch(tables -> !tables.isEverything())) {
            to.sink("include", include.stream().map(Names::optionalPattern).toList(), origin);
        }
    }

    public void writeExclude(Translation to, String origin) {
        if (!exclude.isEmpty()) {
            to.sink("exclude", exclude.stream().map(Names::optionalPattern).toList(), origin);
        }
    }
}
