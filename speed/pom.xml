<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.swiftmark</groupId>
    <artifactId>swiftmark</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>speed</artifactId>
  <description>Measures swiftmark itself. It is not shipped.</description>

  <dependencies>
    <dependency>
      <groupId>dev.swiftmark</groupId>
      <artifactId>harness</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
