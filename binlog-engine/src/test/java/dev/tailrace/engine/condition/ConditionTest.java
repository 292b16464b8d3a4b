package dev.tailrace.engine.condition;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.DecodeException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionTest {
    private final SampleRow row = new SampleRow();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            TRUE  | n=7 and N<>8 AND n!=-7 AND n<8 AND n<=7 AND n>+6 AND n>=7. AND n<=>7.0 AND n>.5
            TRUE  | 6 < n AND 7 IN (`in`, n) AND 0 BETWEEN `in` AND n
            TRUE  | n = 7 OR n = 1 AND n = 2
            FALSE | (n = 7 OR n = 1) AND n = 2
            FALSE | NOT n = 1 AND n = 2
            TRUE  | n BETWEEN 7 AND 7 AND n NOT BETWEEN 8 AND 6
            TRUE  | n AND NOT 2fa AND 2fa = FALSE AND TRUE AND NOT FALSE
            TRUE  | n < 7.5 AND n > 6.5 AND n < 99999999999999999999999 AND n NOT IN (7.1, 6.9)
            TRUE  | huge = 18446744073709551615 AND huge > 18446744073709551614 AND huge > `in` AND huge != -1
            TRUE  | bits = b'101' AND bits = 5 AND price = n AND price IN (7.001, 7, 8)
            TRUE  | ratio > 0.1e0 AND ratio > 0.095 AND ratio = 0.10000000149011612 AND ratio < 1e-0 AND zero = 0 AND zero > -5E-324
            TRUE  | y = 2024 AND day > '2019-03-31 23:59:59.999999' AND day = '2019-04-00' AND span = '-0:01'
            TRUE  | at = '1970-01-02T00:00:00.5Z' AND never = '0000-00-00' AND never < '1900-01-01' AND never < at
            TRUE  | name = 'Zoë 100%' AND name = "Zoë 100%" AND name = twin AND name != status
            FALSE | name = 'zoë 100%' OR name = 'Zoe 100%' OR name = 'Zoë 100% ' OR name LIKE 'z%'
            TRUE  | code > '\uFFFD' AND code LIKE '_' AND hash LIKE '__' AND hash = x'C3a9' AND hash = 0xc3a9
            TRUE  | name LIKE 'Zo_ %\\%' AND name LIKE '%!%' ESCAPE '!' AND name NOT LIKE '%\\_'
            TRUE  | status IN ('paid', '') AND tags = 'red,blue' AND tags LIKE '%blue%' AND doc LIKE '%"a"%'
            TRUE  | uuid = '123E4567-E89B-12D3-A456-426655440000' AND v4 < '10.0.0.10' AND v6 = '2001:DB8:0::0001'
            TRUE  | shape IS NOT NULL AND vague IS NOT NULL AND nothing IS NULL AND nothing <=> NULL
            NULL  | nothing = 1
            NULL  | NOT (n = NULL)
            NULL  | n NOT IN (1, NULL)
            TRUE  | n IN (NULL, 7)
            NULL  | n BETWEEN 1 AND NULL
            FALSE | n BETWEEN 8 AND NULL
            NULL  | n < nothing OR nothing < n OR name LIKE NULL OR NULL
            FALSE | nothing <=> 1 OR nothing <=> n OR n <=> nothing OR NOT nothing <=> nothing
            """)
    void aWholeImageGetsSqlsAnswer(Truth expected, String condition) {
        assertThat(row.bind(condition).test(row)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UNDECIDED | gone = 1
            UNDECIDED | gone IS NULL
            UNDECIDED | NOT gone IN (1, 2)
            UNDECIDED | n = 7 AND gone = 1
            UNDECIDED | n = 1 OR gone = 1
            UNDECIDED | nothing = 1 OR gone = 1
            UNDECIDED | NOT (nothing = 1 AND gone = 1)
            UNDECIDED | n = gone
            UNDECIDED | gone = n
            UNDECIDED | nothing <=> gone
            FALSE     | gone = 1 AND n = 1
            TRUE      | gone = 1 OR n = 7
            NULL      | nothing = 1 AND gone = 1
            NULL      | gone NOT IN (1, NULL)
            NULL      | gone = nothing OR nothing = gone OR gone = NULL
            """)
    void aMissingColumnCountsOnlyIfItCouldChangeWhetherTheRowIsSelected(Truth expected, String condition) {
        assertThat(row.bind(condition).test(row)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~ ~                        | is empty
            n =                        | ends too soon. Add a column or a value
            (n = 1                     | Add AND, OR or a closing parenthesis
            n = 1)                     | character 6 of the condition, ) cannot come next
            n == 1                     | character 4 of the condition, = cannot come next
            n < = 1                    | = cannot come next
            n = 1 && n = 2             | & cannot come next. Write AND or OR
            n = 1 = 1                  | = cannot come next
            n + 1 = 2                  | + cannot come next. Write a comparison
            n = 1; n = 2               | character 6 of the condition, there is a comment or a semicolon
            n = 1 /* AND n = 2         | there is a comment
            n = 1 /*! AND n = 2 */     | there is a comment
            n = 1 -- AND n = 2         | there is a comment
            name = 'secret             | character 8 of the condition, a quote is never closed
            name = 'a' 'secret'        | this cannot come next
            name = _latin1'secret'     | a word stands before a string
            'name' = 'secret'          | not compared with any column
            'secret'                   | not compared with any column
            WHERE n = 1                | WHERE cannot come next
            n IN ()                    | ) cannot come next
            n IN (SELECT 1)            | SELECT cannot come next
            n IS TRUE                  | Write NULL or NOT NULL after IS
            n NOT = 1                  | Write IN, BETWEEN or LIKE
            n BETWEEN 1 OR 2           | Write AND and the upper end
            at > NOW()                 | there is a function
            t.n = 1                    | a name has a dot
            hash = x'abc'              | odd number
            ratio > 1e999              | larger than any DOUBLE
            name LIKE twin             | the pattern of LIKE is a name
            name LIKE 'a' ESCAPE ''    | one ASCII character
            name LIKE 'a' ESCAPE '%'   | one ASCII character
            """)
    void textThatIsNoConditionIsRefusedWithItsPlace(String condition, String message) {
        assertThatThrownBy(() -> Condition.parse(condition))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            n = '4242'                 | character 5 of the condition, the value does not suit the INT column n. Write a number
            n IN (1, '4242')           | character 10 of the condition, the value does not suit the INT column n
            n = 4242e0                 | without quotes or an exponent
            n = b'1'                   | INT column n
            n LIKE '4242'              | INT column n cannot be matched with LIKE
            name = 4242                | VARCHAR column name. Write a string
            name = x'4242'             | VARCHAR column name
            name LIKE 4242             | VARCHAR column name
            name                       | VARCHAR column name stands alone
            code = '4242 '             | trailing spaces
            ratio != 0.4242            | FLOAT column ratio can never equal
            y = 24                     | four digits
            day = 42420101             | DATE column day
            day = '4242-13-01'         | DATE column day
            day > '4242-01-01T00:00:00Z' | DATE column day
            at > '4242-02-30'          | a real date in UTC
            at > '4242-01-01 00:00:00.0000001' | TIMESTAMP column at
            span = '4242'              | TIME column span
            span = '839:42:42'         | within 838 hours
            span > '00:00:00.4242'     | no more decimals than the column
            status != '4242'           | ENUM column status can never equal the value, because it has no such label
            status = 'PAID'            | same letter case
            status = 1                 | Write a label
            status > 'new'             | Use =, != or IN
            tags = 'blue,red'          | in that order
            hash = x'424242'           | padded with zeros to 2 bytes
            uuid = '4242'              | four hyphens
            v4 = '10.0.0.4242'         | INET4 column v4
            v4 = '10.0.0.256'          | INET4 column v4
            v6 = '4242::1::2'          | INET6 column v6
            v6 = '10.0.0.1'            | INET6 column v6
            doc = '4242'               | JSON column doc cannot be compared in this way. Use LIKE
            shape = x'4242'            | Use IS NULL
            n = name                   | INT column n cannot be compared with the VARCHAR column name
            n = ratio                  | one would have to be converted
            zero = ratio               | one would have to be converted
            day < at                   | one would have to be converted
            name = hash                | one would have to be converted
            """)
    void aMisfitIsRefusedByColumnAndTypeWithoutItsValue(String condition, String message) {
        assertThatThrownBy(() -> row.bind(condition))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("4242");
    }

    @Test
    void aFloatThatIsOnlyNearlyTheBoundIsNotJudged() {
        assertThatThrownBy(() -> row.bind("ratio <= 0.10").test(row))
                .isInstanceOf(DecodeException.class)
                .hasMessageContaining("FLOAT column ratio is only nearly");
    }

    @Test
    void aValueOfUnknownSignIsNotGuessed() {
        assertThatThrownBy(() -> row.bind("vague > 0").test(row)).isInstanceOf(DecodeException.class);
    }

    @Test
    void theNamesAndTheTextAreKeptAsWritten() {
        String text = "Tenant = 1\r\n\tand (`a``b` < größe or tenant is null) and Tenant != 'x'\n";

        assertThat(Condition.parse(text).columns()).containsExactly("Tenant", "a`b", "größe", "tenant");
        assertThat(Condition.parse(text)).hasToString(text);
    }

    @Test
    void longListsAndRunsNeedNoDepth() {
        String list = IntStream.range(-9000, 9000).mapToObj(i -> "" + -i).collect(joining(",", "n IN (", ")"));

        assertThat(row.bind(list).test(row)).isEqualTo(Truth.TRUE);
        assertThat(row.bind("n=1 OR ".repeat(20_000) + "n=7").test(row)).isEqualTo(Truth.TRUE);
        assertThat(row.bind("(".repeat(64) + "n=7" + ")".repeat(64)).test(row)).isEqualTo(Truth.TRUE);
    }

    @Test
    void whatPassesALimitIsRefused() {
        assertThatThrownBy(() -> Condition.parse("n".repeat(200_001))).hasMessageContaining("limit is 200000");
        assertThatThrownBy(() -> Condition.parse("(".repeat(65) + "n")).hasMessageContaining("more than 64 deep");
        assertThatThrownBy(() -> Condition.parse("NOT ".repeat(40_000))).hasMessageContaining("more than 64 deep");
        assertThatThrownBy(() -> Condition.parse("n=" + "1".repeat(101))).hasMessageContaining("100 characters");
        assertThatThrownBy(() -> row.bind("name LIKE '" + "é".repeat(501) + "'"))
                .hasMessageContaining("1000 bytes");
    }
}
