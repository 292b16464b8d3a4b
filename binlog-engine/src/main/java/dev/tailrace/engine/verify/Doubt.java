package dev.tailrace.engine.verify;

/** Why a table, or a row that the two sides show differently, is not settled. */
enum Doubt {
    DDL("DDL or a statement has changed the table since the mirror's position."),
    COPYING("The sink has yet to finish a copy of the table."),
    NEW_RULES("The mirror was filled under other rules. Restart Tailrace, or have it reload its configuration."),
    CASCADES("Foreign keys have cascaded into the table meanwhile, which the binlog does not show."),
    PARTIAL_IMAGES("The rows have changed since the mirror's position, and the binlog has only some of their columns."),
    NO_EXACT_COPY("Only a lock could have shown at which position the source was read."),
    MOVING_ROWS("The mirror was written to while it was read, which can hide rows of this table."),
    MIRROR_BEHIND("The mirror did not reach the position at which the source was read."),
    UNREADABLE("The source does not show the table, or could not read it. The account may lack SELECT on it.");

    final String sentence;

    Doubt(String sentence) {
        this.sentence = sentence;
    }
}
