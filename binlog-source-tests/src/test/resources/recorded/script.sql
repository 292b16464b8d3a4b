-- What was run on each server to make the recordings beside this file. See README.md.
-- A line that begins with "-- step" opens a step, which has a session of its own.
-- A line that begins with "-- >" is a change that the step must deliver. These are written by hand.

-- step create
CREATE DATABASE shop CHARACTER SET utf8mb4;
CREATE TABLE shop.items (id INT PRIMARY KEY, name VARCHAR(20), price INT);
CREATE TABLE shop.orders (id INT PRIMARY KEY, item INT);
CREATE TABLE shop.audit (id INT PRIMARY KEY) ENGINE = MyISAM;
CREATE TABLE shop.stock (id INT PRIMARY KEY, shelf VARCHAR(20), units INT);
CREATE TABLE shop.pages (id INT PRIMARY KEY, body LONGTEXT);
-- > DDL shop
-- > DDL items
-- > DDL orders
-- > DDL audit
-- > DDL stock
-- > DDL pages

-- step first rotation
FLUSH BINARY LOGS;

-- step insert
INSERT INTO shop.items VALUES (1, 'pen', 3), (2, 'café', NULL);
-- > INSERT items {id=1, name=pen, price=3}
-- > INSERT items {id=2, name=café, price=null}

-- step two tables
BEGIN;
INSERT INTO shop.orders VALUES (1, 1);
UPDATE shop.items SET price = 4 WHERE id = 1;
DELETE FROM shop.items WHERE id = 2;
COMMIT;
-- > INSERT orders {id=1, item=1}
-- > UPDATE items {id=1, name=pen, price=3} to {id=1, name=pen, price=4}
-- > DELETE items {id=2, name=café, price=null}

-- step empty
-- Only a GTID that is set by hand makes MySQL log an empty transaction.
/*!80000 SET gtid_next = 'aaaaaaaa-aaaa-aaaa-aaaa-aaaaaaaaaaaa:1' */;
BEGIN;
COMMIT;

-- step savepoint
-- Because of the non-transactional table, MariaDB logs the row that the savepoint takes back. MySQL cuts it out.
-- MySQL 5.7 logs the DROP of the temporary table, which is no change to deliver.
BEGIN;
INSERT INTO shop.audit VALUES (1);
INSERT INTO shop.orders VALUES (2, 1);
SAVEPOINT doubt;
INSERT INTO shop.orders VALUES (3, 1);
CREATE TEMPORARY TABLE shop.scratch (id INT);
ROLLBACK TO doubt;
INSERT INTO shop.orders VALUES (4, 1);
COMMIT;
DROP TEMPORARY TABLE shop.scratch;
-- > INSERT audit {id=1}
-- > INSERT orders {id=2, item=1}
-- > INSERT orders {id=4, item=1}

-- step xa prepare
XA START 'kept';
INSERT INTO shop.orders VALUES (5, 1);
XA END 'kept';
XA PREPARE 'kept';

-- step another xa prepare
XA START 'dropped';
INSERT INTO shop.orders VALUES (6, 1);
XA END 'dropped';
XA PREPARE 'dropped';

-- step xa in one phase
XA START 'quick';
INSERT INTO shop.orders VALUES (7, 1);
XA END 'quick';
XA COMMIT 'quick' ONE PHASE;
-- > INSERT orders {id=7, item=1}

-- step second rotation
FLUSH BINARY LOGS;

-- step xa commit
XA COMMIT 'kept';
-- > INSERT orders {id=5, item=1}

-- step xa rollback
XA ROLLBACK 'dropped';

-- step create from select
CREATE TABLE shop.prices (PRIMARY KEY (id)) SELECT id, price FROM shop.items;
-- > DDL prices
-- > INSERT prices {id=1, price=4}

-- step compressed
/*M! SET GLOBAL log_bin_compress = ON, GLOBAL log_bin_compress_min_len = 10 */;
/*!80020 SET binlog_transaction_compression = ON */;
INSERT INTO shop.items VALUES (3, 'aaaaaaaaaaaaaaaaaaaa', 1), (4, 'aaaaaaaaaaaaaaaaaaaa', 1);
ALTER TABLE shop.orders ADD buyer VARCHAR(20) AFTER id;
/*M! SET GLOBAL log_bin_compress = OFF */;
-- > INSERT items {id=3, name=aaaaaaaaaaaaaaaaaaaa, price=1}
-- > INSERT items {id=4, name=aaaaaaaaaaaaaaaaaaaa, price=1}
-- > DDL orders

-- step reorder and rename
ALTER TABLE shop.items CHANGE price cost INT FIRST;
INSERT INTO shop.items VALUES (9, 5, 'ink');
-- > DDL items
-- > INSERT items {cost=9, id=5, name=ink}

-- step swap
-- The rows of the two tables look alike in the binlog.
CREATE TABLE shop.costs (cents INT NOT NULL, item INT, PRIMARY KEY (cents));
RENAME TABLE shop.prices TO shop.spare, shop.costs TO shop.prices, shop.spare TO shop.costs;
INSERT INTO shop.prices VALUES (400, 1);
INSERT INTO shop.costs VALUES (5, 9);
-- > DDL costs
-- > DDL prices
-- > DDL spare
-- > DDL costs
-- > INSERT prices {cents=400, item=1}
-- > INSERT costs {id=5, price=9}

-- step truncate
TRUNCATE shop.orders;
INSERT INTO shop.orders VALUES (1, 'ann', 5);
-- > TRUNCATE orders
-- > INSERT orders {id=1, buyer=ann, item=5}

-- step third rotation
FLUSH BINARY LOGS;

-- step stock filled
INSERT INTO shop.stock VALUES (1, 'a', 1), (2, 'b', 2), (3, 'c', 3), (4, 'd', 4), (1001, 'y', 5), (1002, 'z', 6);
-- > INSERT stock {id=1, shelf=a, units=1}
-- > INSERT stock {id=2, shelf=b, units=2}
-- > INSERT stock {id=3, shelf=c, units=3}
-- > INSERT stock {id=4, shelf=d, units=4}
-- > INSERT stock {id=1001, shelf=y, units=5}
-- > INSERT stock {id=1002, shelf=z, units=6}

-- step stock changed
UPDATE shop.stock SET units = 10 WHERE id = 1;
-- > UPDATE stock {id=1, shelf=a, units=1} to {id=1, shelf=a, units=10}

-- step stock deleted
DELETE FROM shop.stock WHERE id = 2;
-- > DELETE stock {id=2, shelf=b, units=2}

-- step stock moved ahead
UPDATE shop.stock SET id = 1003 WHERE id = 3;
-- > UPDATE stock {id=3, shelf=c, units=3} to {id=1003, shelf=c, units=3}

-- step stock moved back
UPDATE shop.stock SET id = 5 WHERE id = 1001;
-- > UPDATE stock {id=1001, shelf=y, units=5} to {id=5, shelf=y, units=5}

-- step stock changed in part
SET binlog_row_image = MINIMAL;
UPDATE shop.stock SET units = 40 WHERE id = 4;
-- > UPDATE stock {id=4} to {units=40}

-- step stock moved back in part
SET binlog_row_image = MINIMAL;
UPDATE shop.stock SET id = 6 WHERE id = 1002;
-- > UPDATE stock {id=1002} to {id=6}

-- step stock altered
ALTER TABLE shop.stock CHANGE shelf place VARCHAR(20);
-- > DDL stock

-- step large xa prepare
-- It takes little room when compressed. A server that cannot compress writes short rows.
/*M! SET GLOBAL log_bin_compress = ON */;
/*!80020 SET binlog_transaction_compression = ON */;
SET @body = REPEAT('x', 50 /*M! * 14000 */ /*!80020 * 14000 */);
XA START 'large';
INSERT INTO shop.pages VALUES (1, @body);
INSERT INTO shop.pages VALUES (2, @body);
INSERT INTO shop.pages VALUES (3, @body);
INSERT INTO shop.pages VALUES (4, @body);
XA END 'large';
XA PREPARE 'large';

-- step fourth rotation
/*M! SET GLOBAL log_bin_compress = OFF */;
FLUSH BINARY LOGS;

-- step large xa commit
XA COMMIT 'large';
-- > INSERT pages {id=1, body=long text}
-- > INSERT pages {id=2, body=long text}
-- > INSERT pages {id=3, body=long text}
-- > INSERT pages {id=4, body=long text}

-- step before unlogged rename
INSERT INTO shop.audit VALUES (2);
INSERT INTO shop.prices VALUES (500, 2);
-- > INSERT audit {id=2}
-- > INSERT prices {cents=500, item=2}

-- step unlogged rename
-- A server notes when a table was altered only to the second.
DO SLEEP(2);
SET sql_log_bin = 0;
ALTER TABLE shop.prices CHANGE item article INT, ALGORITHM = COPY;
DO SLEEP(3);

-- step after unlogged rename
INSERT INTO shop.prices VALUES (600, 3);
-- > DDL prices
-- > INSERT prices {cents=600, article=3}
