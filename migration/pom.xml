<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tailrace</groupId>
    <artifactId>tailrace</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>migration</artifactId>
  <description>What the settings and offsets of Debezium and Maxwell mean here, for the import command and the Connect connector.</description>

  <dependencies>
    <dependency>
      <groupId>dev.tailrace</groupId>
      <artifactId>binlog-domain</artifactId>
    </dependency>
  </dependencies>
</project>
