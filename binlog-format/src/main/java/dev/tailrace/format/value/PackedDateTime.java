package dev.tailrace.format.value;

/** A DATETIME's whole seconds. From the top: the year times 13 plus the month, then day, hour, minute and second. */
record PackedDateTime(int year, int month, int day, int hour, int minute, int second) {
    PackedDateTime(long fields) {
        this(
                (int) Math.floorDiv(fields >> 22, 13),
                Math.floorMod(fields >> 22, 13),
                (int) fields >> 17 & 31,
                (int) fields >> 12 & 31,
                (int) fields >> 6 & 63,
                (int) fields & 63);
        TemporalReaders.checkDate(year, month);
        TemporalReaders.checkClock(hour, minute, second);
    }
}
