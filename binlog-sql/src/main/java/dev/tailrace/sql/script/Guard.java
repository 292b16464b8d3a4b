package dev.tailrace.sql.script;

/** How a script makes sure that its statements find the rows as they should be. */
public interface Guard {
    /** Rows are found by their keys, and any error is left to the client. */
    Guard NONE = new Guard() {
        @Override
        public String condition() {
            return "";
        }

        @Override
        public void confirm(ClientScript script, Literals row) {}

        @Override
        public void require(ClientScript script, String condition, String otherwise) {
            script.failUnless(condition, ClientScript.message(otherwise));
        }
    };

    /** What must be true for any statement to act. If there is such a thing, every column of a row must match too. */
    String condition();

    /** Follows each statement, which should have changed this one row. */
    void confirm(ClientScript script, Literals row);

    void require(ClientScript script, String condition, String otherwise);
}
