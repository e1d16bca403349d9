package dev.swiftmark.targets.binary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.testing.AcceptedShare;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.StatisticsReport;

@StatisticsReport(onFailureOnly = true)
class SizeTest {
  private static Size of(byte[] bytes) throws IOException {
    Path file = Files.write(Files.createTempFile("binary", ""), bytes);
    try {
      return Size.of(file);
    } finally {
      Files.delete(file);
    }
  }

  private static byte[] wasm(List<Tuple.Tuple2<Integer, Integer>> sections) {
    var module = new ByteArrayOutputStream();
    module.writeBytes(new byte[] {0, 'a', 's', 'm', 1, 0, 0, 0});
    for (var section : sections) {
      module.write(section.get1());
      int left = section.get2();
      for (; left > 127; left >>= 7) module.write(left | 128);
      module.write(left);
      module.writeBytes(new byte[section.get2()]);
    }
    return module.toByteArray();
  }

  @Provide
  Arbitrary<List<Tuple.Tuple2<Integer, Integer>>> sections() {
    return Combinators.combine(
            Arbitraries.of(0, 1, 10, 11, 99), Arbitraries.integers().between(0, 20_000))
        .as(Tuple::of)
        .list()
        .ofMaxSize(6);
  }

  @Property(seed = "1", tries = 100)
  void aWasmModulesPartsAddUpWithEmptyAndUnknownSections(
      @ForAll("sections") List<Tuple.Tuple2<Integer, Integer>> sections) throws IOException {
    Size size = of(wasm(sections));

    assertThat(size.details().get("code"))
        .isEqualTo(
            sections.stream()
                .filter(each -> each.get1() == 10)
                .mapToLong(Tuple.Tuple2::get2)
                .sum());
    assertThat(Stream.of("code", "data", "other").mapToLong(size.details()::get).sum())
        .isEqualTo(wasm(sections).length)
        .isEqualTo(size.bytes());
    assertThat(size.details()).containsKey("gzip").doesNotContainKey("metadata");
    assertThat(size.details()).containsEntry("padding", 0L);
  }

  @Property(seed = "1", tries = 50)
  void withoutItsPaddingASizeMovesOnlyWithTheContents(
      @ForAll @IntRange(max = 5000) int code,
      @ForAll @IntRange(max = 5000) int gap,
      @ForAll @IntRange(max = 5000) int data,
      @ForAll @IntRange(max = 5000) int lastGap)
      throws IOException {
    byte[] machO = Binaries.machO(code, gap, data, lastGap);
    for (Size size :
        List.of(of(Binaries.elf(code, gap, data, lastGap)), of(machO), of(universal(machO, 0)))) {
      assertThat(size.details())
          .containsEntry("code", (long) code)
          .containsEntry("data", (long) data)
          .containsEntry("padding", (long) gap + lastGap);
      assertThat(code + data + size.details().get("other")).isEqualTo(size.bytes());
    }
    assertThat(of(universal(machO, 100)).padding()).isEqualTo(100 + gap + lastGap);
  }

  private static byte[] universal(byte[] slice, int gap) {
    int start = 28 + gap;
    return ByteBuffer.allocate(start + slice.length)
        .putInt(MachO.UNIVERSAL)
        .putInt(1)
        .putInt(16, start)
        .putInt(20, slice.length)
        .put(start, slice)
        .array();
  }

  @Property(seed = "1", tries = 300)
  void garbageAfterAMagicNumberHasASizeOrAReason(
      @ForAll("magic") int magic, @ForAll("garbage") byte[] rest) throws IOException {
    var share = new AcceptedShare("binaries", 5);
    try {
      assertThat(
              of(ByteBuffer.allocate(4 + rest.length).putInt(magic).put(rest).array())
                  .details()
                  .values())
          .allMatch(bytes -> bytes >= 0);
      share.accepted();
    } catch (NotMeasured refused) {
      share.refused();
      assertThat(refused.reason()).contains("damaged");
    }
  }

  /** Small numbers make counts and lengths that a short file can satisfy. */
  @Provide
  Arbitrary<byte[]> garbage() {
    return Arbitraries.oneOf(
        Arbitraries.bytes().array(byte[].class),
        Arbitraries.of((byte) 0, (byte) 0, (byte) 0, (byte) 1).array(byte[].class));
  }

  @Provide
  Arbitrary<Integer> magic() {
    return Arbitraries.of(WasmModule.MAGIC, MachO.THIN, MachO.UNIVERSAL);
  }
}
