package dev.tailrace.format.value;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.tailrace.domain.text.Subnormals;
import java.math.BigDecimal;

/** MySQL's spelling of a double in JSON: the fewest digits that read back, with an exponent only far from 1. */
final class JsonDouble {
    private static final int PLAIN_DIGITS = 15;

    private JsonDouble() {}

    /** @param pointInWhole whether 1 is spelled 1.0 */
    static String spell(double value, boolean pointInWhole) {
        if (!Double.isFinite(value)) {
            throw ValueReader.damaged("a JSON number is " + value);
        }
        String usual = Subnormals.include(value) ? Subnormals.spell(value) : NumberOutput.toString(value, true);
        if (usual.indexOf('E') < 0) {
            return pointInWhole || !usual.endsWith(".0") ? usual : usual.substring(0, usual.length() - 2);
        }
        String sign = Math.copySign(1, value) < 0 ? "-" : "";
        BigDecimal shortest = new BigDecimal(usual).abs().stripTrailingZeros();
        int digitsBeforePoint = shortest.precision() - shortest.scale();
        boolean whole = shortest.scale() <= 0;
        if (digitsBeforePoint <= -PLAIN_DIGITS || (digitsBeforePoint > PLAIN_DIGITS && whole)) {
            int exponent = digitsBeforePoint - 1;
            return sign + shortest.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
        }
        return sign + shortest.toPlainString() + (whole && pointInWhole ? ".0" : "");
    }
}
