<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.swiftmark</groupId>
    <artifactId>swiftmark</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>benchmarks</artifactId>
  <description>The built-in Swift programs and feature probes.</description>

  <build>
    <resources>
      <resource>
        <directory>.</directory>
        <targetPath>dev/swiftmark/benchmarks</targetPath>
        <includes>
          <include>**/*.swift</include>
          <include>**/*.toml</include>
          <include>**/*.js</include>
          <include>**/*.java</include>
        </includes>
        <excludes>
          <exclude>target/**</exclude>
          <exclude>features/**</exclude>
        </excludes>
      </resource>
      <resource>
        <directory>features</directory>
        <targetPath>dev/swiftmark/features</targetPath>
      </resource>
    </resources>
  </build>
</project>
