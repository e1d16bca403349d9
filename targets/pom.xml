<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.swiftmark</groupId>
    <artifactId>swiftmark</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>targets</artifactId>
  <description>How to build for each target, and how to run there.</description>

  <dependencies>
    <dependency>
      <groupId>dev.swiftmark</groupId>
      <artifactId>toolchains</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>net.fornwall</groupId>
      <artifactId>jelf</artifactId>
      <version>0.10.0</version>
    </dependency>
    <dependency>
      <groupId>dev.swiftmark</groupId>
      <artifactId>testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
