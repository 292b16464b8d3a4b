package dev.tailrace.domain.row;

import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A spatial value. Its well-known binary is as stored: x or longitude comes first, whatever the reference system. */
public final class Geometry {
    private final long srid;
    private final byte[] wkb;

    public Geometry(long srid, byte[] bytes, int offset, int length) {
        this.srid = srid;
        this.wkb = Arrays.copyOfRange(bytes, offset, offset + length);
    }

    public long srid() {
        return srid;
    }

    public byte[] wkb() {
        return wkb.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Geometry geometry && srid == geometry.srid && Arrays.equals(wkb, geometry.wkb);
    }

    @Override
    public int hashCode() {
        return 31 * Long.hashCode(srid) + Arrays.hashCode(wkb);
    }

    @Override
    public String toString() {
        return "SRID=" + srid + ";" + HexFormat.of().formatHex(wkb);
    }
}
