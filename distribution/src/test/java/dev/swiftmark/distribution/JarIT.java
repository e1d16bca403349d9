package dev.swiftmark.distribution;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Nothing that swiftmark can reach has been trimmed from the jar or from the runtime. */
class JarIT {
  /**
   * Beside our own, these are loaded by name: pages, the JMH that the speed command runs from this
   * jar, the container client's services, and the algorithms with which it reaches Docker over TLS.
   */
  private static final Pattern ROOT =
      Pattern.compile(
          "(dev/swiftmark|gg/jte|org/openjdk/jmh|org/slf4j|org/testcontainers/(dockerclient"
              + "|shaded/org/bouncycastle/\\w+/provider))/.*\\.class");

  /** A class file names a class in a constant of its own, or inside a signature. */
  private static final Pattern NAME =
      Pattern.compile("(?s)(?:\\x01\\x00.|L)([a-z][\\w$]*+/[\\w/$]++)");

  /** Each class that is named and not in the jar, with one that names it. */
  private static final Map<String, String> ABSENT = new HashMap<>();

  private static final Set<String> NAMED_BY_US = new HashSet<>();

  @BeforeAll
  static void followEveryReference() throws IOException {
    try (var jar = new ZipFile("../harness/target/swiftmark.jar")) {
      Set<String> seen =
          new HashSet<>(
              jar.stream().map(ZipEntry::getName).filter(ROOT.asMatchPredicate()).toList());
      Deque<String> queue = new ArrayDeque<>(seen);
      while (!queue.isEmpty()) {
        String file = queue.remove();
        for (String name : namesIn(jar, file)) {
          if (file.startsWith("dev/swiftmark/")) NAMED_BY_US.add(name);
          String named = name + ".class";
          if (!seen.add(named)) continue;
          if (jar.getEntry(named) == null) ABSENT.put(named, file);
          else queue.add(named);
        }
      }
      assertThat(seen).contains("org/bouncycastle/bcpg/RSAPublicBCPGKey.class");
    }
  }

  private static Set<String> namesIn(ZipFile jar, String file) throws IOException {
    try (InputStream bytes = jar.getInputStream(jar.getEntry(file))) {
      return NAME.matcher(new String(bytes.readAllBytes(), ISO_8859_1))
          .results()
          .map(found -> found.group(1))
          .collect(toSet());
    }
  }

  /** This test's own class path has the libraries whole. */
  @Test
  void theJarHasEveryClassOfALibraryThatCanBeReached() {
    var trimmed = new HashMap<>(ABSENT);
    trimmed
        .keySet()
        .removeIf(file -> !String.valueOf(ClassLoader.getSystemResource(file)).startsWith("jar:"));
    assertThat(trimmed).as("what the filter in harness/pom.xml must keep").isEmpty();
  }

  @Test
  void theRuntimeHasEveryModuleThatOurCodeUses() {
    ModuleFinder jdk = ModuleFinder.ofSystem();
    Configuration linked =
        Configuration.empty().resolve(jdk, ModuleFinder.of(), JarModule.JDK_MODULES);
    Set<String> packages =
        NAMED_BY_US.stream()
            .map(name -> name.substring(0, name.lastIndexOf('/')).replace('/', '.'))
            .collect(toSet());
    assertThat(
            jdk.findAll().stream()
                .map(module -> module.descriptor())
                .filter(module -> module.packages().stream().anyMatch(packages::contains))
                .map(module -> module.name()))
        .contains("jdk.httpserver")
        .allMatch(name -> linked.findModule(name).isPresent(), "is in JarModule.JDK_MODULES");
  }
}
