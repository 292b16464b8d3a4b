package dev.tailrace.benchmarks.workload;

import java.util.List;
import java.util.StringJoiner;

/**
 * A table and its contents. Each has the numbers {@code id}, which is usually its primary key, and {@code qty}.
 *
 * @param row the values of row number {@code seq}
 * @param update what an update assigns
 */
record Table(String name, String columns, String row, String update) {
    static final Table ORDERS = new Table("orders", """
            id BIGINT UNSIGNED PRIMARY KEY,
            customer INT NOT NULL,
            status ENUM('new', 'paid', 'shipped', 'returned') NOT NULL,
            total DECIMAL(12, 2),
            qty SMALLINT,
            weight DOUBLE,
            email VARCHAR(120),
            note VARCHAR(400),
            created DATETIME(6),
            updated TIMESTAMP(3) NULL,
            due DATE""", """
            seq,
            seq * 7919 % 100000,
            1 + seq % 4,
            seq * 31 % 1000000 / 100,
            seq % 50,
            seq / 7,
            CONCAT('user', seq, '@example.com'),
            CONCAT('Order ', MD5(seq), ' für "Zoë" ', SHA1(seq)),
            '2026-01-01' + INTERVAL seq * 1234567 MICROSECOND,
            '2026-01-01' + INTERVAL seq SECOND,
            '2026-01-01' + INTERVAL seq % 900 DAY
            """, "qty = qty + 1, total = total + 1");

    static final Table EVENTS = ORDERS.named("events");

    /** The index is not unique. It only spares the source a scan for each statement. */
    static final Table KEYLESS = new Table(
            "keyless", ORDERS.columns.replace("PRIMARY KEY", "NOT NULL") + ", INDEX (id)", ORDERS.row, ORDERS.update);

    /** Four for each order. */
    static final Table ITEMS = of(
            "items",
            "order_id BIGINT UNSIGNED, sku VARCHAR(32), FOREIGN KEY (order_id) REFERENCES orders (id) ON DELETE CASCADE",
            "(seq + 3) DIV 4, MD5(seq)");

    /** Nested documents of about 700 characters. MariaDB logs them as text, and MySQL in its binary form. */
    static final Table DOCUMENTS = of("documents", "doc JSON", """
            JSON_OBJECT(
              'order', seq, 'paid', seq % 3 = 0, 'coupon', NULL, 'score', seq / 7e0,
              'customer', JSON_OBJECT(
                'name', CONCAT('Zoë "', LEFT(MD5(seq), 8), '" Müller'),
                'email', CONCAT('user', seq, '@example.com'),
                'address', JSON_OBJECT('street', CONCAT(seq % 300, ' High Street'), 'city', 'Leeds', 'zip', 'LS1 4AP')),
              'items', JSON_ARRAY(
                JSON_OBJECT('sku', MD5(seq + 1), 'count', 1 + seq % 5, 'price', seq % 9973 / 1e2, 'gift', TRUE),
                JSON_OBJECT('sku', MD5(seq + 2), 'count', 1 + seq % 7, 'price', seq % 7919 / 1e2, 'gift', FALSE),
                JSON_OBJECT('sku', MD5(seq + 3), 'count', 1 + seq % 9, 'price', seq % 6007 / 1e2, 'gift', FALSE)),
              'tags', JSON_ARRAY('web', 'spring-sale', 'returning'),
              'note', CONCAT('Leave it at the door.', CHAR(10 USING utf8mb4), 'Reference ', SHA1(seq)))""");

    static final Table FILES = of("files", "content MEDIUMBLOB", "REPEAT(UNHEX(SHA2(seq, 512)), 16384)");

    static final Table TEXTS = of("texts", """
            french VARCHAR(100) CHARACTER SET latin1,
            russian VARCHAR(100) CHARACTER SET cp1251,
            chinese VARCHAR(100) CHARACTER SET gbk,
            japanese VARCHAR(100) CHARACTER SET sjis,
            korean VARCHAR(100) CHARACTER SET euckr,
            mixed TEXT CHARACTER SET utf8mb4""", """
            CONCAT('Votre commande a été expédiée à l''adresse indiquée, nº ', seq),
            CONCAT('Ваш заказ отправлен по указанному адресу, номер ', seq),
            CONCAT('您的订单已经发货，预计三天内送达，订单编号', seq),
            CONCAT('ご注文の商品を発送しました。お問い合わせ番号は', seq),
            CONCAT('주문하신 상품이 발송되었습니다. 주문 번호 ', seq),
            CONCAT('感謝您的購買 📦 ありがとうございました 감사합니다 ', seq)""");

    static final Table LEDGER = of("ledger", """
            day DATE, moment TIME(6), booked DATETIME, settled DATETIME(6), stamped TIMESTAMP(6) NULL, period YEAR,
            price DECIMAL(10, 2), rate DECIMAL(18, 6), balance DECIMAL(38, 10), tokens DECIMAL(65, 30)""", """
            '2000-01-01' + INTERVAL seq % 9973 DAY,
            SEC_TO_TIME(seq * 7919 % 86400 + seq % 999983 * 0.000001),
            '2020-01-01' + INTERVAL seq * 37 SECOND,
            '2026-01-01' + INTERVAL seq * 1234567 MICROSECOND,
            '2026-01-01' + INTERVAL seq * 7654321 MICROSECOND,
            2000 + seq % 50,
            seq * 31 % 1000000 / 100,
            seq * 0.000137,
            (500000 - CAST(seq AS SIGNED)) * 123456789.0123456789,
            seq * 98765432109876.123456789012345678""");

    /** 200 columns: after the usual two, six types in turn, of which one is mostly NULL. */
    static final Table WIDE = wide(
            198,
            List.of("INT", "VARCHAR(40)", "DECIMAL(12, 2)", "DATETIME", "DOUBLE", "BIGINT"),
            List.of(
                    "seq * # % 100000",
                    "CONCAT('value # of ', seq)",
                    "seq * # % 1000000 / 100",
                    "TIMESTAMP '2026-01-01 00:00:00' + INTERVAL seq + # SECOND",
                    "seq / (# + 0e0)",
                    "IF(seq % 4 = 0, seq * # * 7919, NULL)"));

    Table named(String other) {
        return new Table(other, columns, row, update);
    }

    String create() {
        return "CREATE TABLE IF NOT EXISTS " + name + " (" + columns + ") CHARACTER SET utf8mb4";
    }

    /** @param number SQL for the row's number */
    String insert(String number) {
        return "INSERT INTO " + name + " VALUES (" + row.replace("seq", number) + ")";
    }

    /** For MariaDB. */
    String insert(int first, int last) {
        return "INSERT INTO " + name + " SELECT " + row + " FROM seq_" + first + "_to_" + last;
    }

    private static Table of(String name, String columns, String row) {
        return new Table(name, "id BIGINT PRIMARY KEY, qty INT, " + columns, "seq, seq % 50, " + row, "qty = qty + 1");
    }

    /** In a value, {@code #} stands for the column's number. */
    private static Table wide(int count, List<String> types, List<String> values) {
        StringJoiner columns = new StringJoiner(", ");
        StringJoiner row = new StringJoiner(", ");
        for (int i = 0; i < count; i++) {
            columns.add("attribute_" + (i + 1) + " " + types.get(i % types.size()));
            row.add(values.get(i % values.size()).replace("#", Integer.toString(i + 1)));
        }
        return of("wide", columns.toString(), row.toString());
    }
}
