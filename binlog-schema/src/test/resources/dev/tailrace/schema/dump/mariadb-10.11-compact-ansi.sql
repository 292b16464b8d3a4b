/*M!999999\- enable the sandbox mode */ 

CREATE DATABASE /*!32312 IF NOT EXISTS*/ "shop" /*!40100 DEFAULT CHARACTER SET latin1 COLLATE latin1_swedish_ci */;

USE "shop";
SET @saved_cs_client     = @@character_set_client;
SET character_set_client = utf8mb4;
/*!50001 CREATE VIEW "cheap" AS SELECT
 NULL AS "id" */;
SET character_set_client = @saved_cs_client;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE "items" (
  "id" bigint(20) unsigned NOT NULL AUTO_INCREMENT,
  "name" varchar(20) NOT NULL COMMENT 'a; b',
  "size" enum('S','it''s','Ã©') CHARACTER SET utf8mb4 COLLATE utf8mb4_general_ci DEFAULT NULL,
  "price" decimal(8,2) DEFAULT 0.00,
  "note" text DEFAULT NULL,
  "code" binary(2) DEFAULT 'ÿ\0',
  "total" int(11) GENERATED ALWAYS AS ("id2" + 1) VIRTUAL,
  "id2" int(11) DEFAULT NULL,
  PRIMARY KEY ("id")
);
/*!40101 SET character_set_client = @saved_cs_client */;
/*!50003 SET @saved_cs_client      = @@character_set_client */ ;
/*!50003 SET @saved_cs_results     = @@character_set_results */ ;
/*!50003 SET @saved_col_connection = @@collation_connection */ ;
/*!50003 SET character_set_client  = utf8mb4 */ ;
/*!50003 SET character_set_results = utf8mb4 */ ;
/*!50003 SET collation_connection  = utf8mb4_general_ci */ ;
/*!50003 SET @saved_sql_mode       = @@sql_mode */ ;
/*!50003 SET sql_mode              = 'STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION' */ ;
DELIMITER ;;
/*!50003 CREATE*/ /*!50017 DEFINER=`root`@`localhost`*/ /*!50003 trigger count_items after insert on items for each row begin set @n=1; set @m=';'; end 
*/;;
DELIMITER ;
/*!50003 SET sql_mode              = @saved_sql_mode */ ;
/*!50003 SET character_set_client  = @saved_cs_client */ ;
/*!50003 SET character_set_results = @saved_cs_results */ ;
/*!50003 SET collation_connection  = @saved_col_connection */ ;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE "order lines" (
  "item" int(11) NOT NULL,
  "n" int(10) unsigned NOT NULL,
  PRIMARY KEY ("n","item")
)
 PARTITION BY HASH ("n")
PARTITIONS 2;
/*!40101 SET character_set_client = @saved_cs_client */;

USE "shop";
/*!50001 DROP VIEW IF EXISTS "cheap"*/;
/*!50001 SET @saved_cs_client          = @@character_set_client */;
/*!50001 SET @saved_cs_results         = @@character_set_results */;
/*!50001 SET @saved_col_connection     = @@collation_connection */;
/*!50001 SET character_set_client      = utf8mb4 */;
/*!50001 SET character_set_results     = utf8mb4 */;
/*!50001 SET collation_connection      = utf8mb4_general_ci */;
/*!50001 CREATE VIEW "cheap" AS select "items"."id" AS "id" from "items" */;
/*!50001 SET character_set_client      = @saved_cs_client */;
/*!50001 SET character_set_results     = @saved_cs_results */;
/*!50001 SET collation_connection      = @saved_col_connection */;
