package dev.swiftmark.toolchains.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheTest {
  @TempDir Path home;

  private Path add(Cache cache, String name, int bytes, int secondsAgo) throws IOException {
    Path entry = Files.createDirectories(cache.root().resolve("builds").resolve(name));
    Files.write(entry.resolve("product"), new byte[bytes]);
    Files.setLastModifiedTime(entry, FileTime.from(Instant.now().minusSeconds(secondsAgo)));
    cache.count(entry);
    return entry;
  }

  @Test
  void whatWasUsedLongestAgoGoesFirst() throws IOException {
    Cache cache = new Home(home).cache();
    Path used = add(cache, "used", 400, 30);
    Path old = add(cache, "old", 400, 20);
    cache.trim(1000);
    assertThat(cache.bytes()).isEqualTo(800);

    Path fresh = add(cache, "fresh", 400, 10);
    cache.touch(used);
    cache.trim(1000);
    assertThat(old).doesNotExist();
    assertThat(List.of(used, fresh)).allMatch(Files::exists);
  }

  @Test
  void whatNothingCountedIsFoundWithinADay() throws IOException {
    Cache cache = new Home(home).cache();
    cache.trim(1000);
    Files.write(
        Files.createDirectories(cache.root().resolve("modules/a")).resolve("m"), new byte[2000]);
    cache.trim(1000);
    assertThat(cache.bytes()).isEqualTo(2000);

    Files.setLastModifiedTime(
        cache.root().resolve(".walked"), FileTime.from(Instant.now().minus(Duration.ofHours(25))));
    cache.trim(1000);
    assertThat(cache.bytes()).isZero();
  }

  @Test
  void aPathThatTheCompilerCannotWriteIntoIsRefused() {
    assertThatThrownBy(() -> new Cache(home.resolve("100%/cache")).use(Console.silent()))
        .hasMessageContainingAll("100%", "SWIFTMARK_HOME");
  }

  @Test
  void clearingFollowsNoLink() throws IOException {
    Cache cache = new Home(home).cache();
    Path mine =
        Files.writeString(Files.createDirectories(home.resolve("mine")).resolve("file"), "mine");
    Path entry = add(cache, "a", 10, 0);
    Files.createSymbolicLink(entry.resolve("link"), mine.getParent());
    Files.createSymbolicLink(entry.resolveSibling("link"), mine.getParent());
    Files.createSymbolicLink(cache.root().resolve("link"), mine.getParent());
    cache.clear(Console.silent());
    assertThat(entry).doesNotExist();
    assertThat(mine).hasContent("mine");
  }

  @Property(seed = "1", tries = 200)
  void aByteCountIsReadInEverySpelling(
      @ForAll @IntRange(max = 99_999) int count, @ForAll @IntRange(max = 2) int unit) {
    String letter = "KMG".substring(unit, unit + 1);
    for (String suffix : List.of(letter, letter.toLowerCase(Locale.ROOT), " " + letter + "iB"))
      assertThat(ByteCount.parse(count + suffix)).hasValue((long) count << (10 * (unit + 1)));
    assertThat(ByteCount.parse("-" + count)).isEmpty();
  }
}
