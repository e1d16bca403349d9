<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.swiftmark</groupId>
    <artifactId>swiftmark</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>testing</artifactId>
  <description>The helpers and settings that the tests of every module share. It is not shipped.</description>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik-api</artifactId>
      <version>${jqwik.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
