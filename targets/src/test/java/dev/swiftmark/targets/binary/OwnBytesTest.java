package dev.swiftmark.targets.binary;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnBytesTest {
  private static final String BOARD_MAP =
      """
           VMA      LMA     Size Align Out     In      Symbol
          4000     4000      100    16 .text
          4000     4000       5c    16         /old cache/key/main.o:(.text.main)
          4000     4000       5c     1                 main
          4060     4060       20    16         /old cache/key/main.o:(.text.swift_retain)
          4080     4080       20    16         /old cache/key/main.o:(.text.$es13swift_release6objectyBp_tF)
          40a0     40a0       30     4         /old cache/other/main.o:(.text.putchar)
          40e0     40e0       20    32         /lib/libc.a(memcpy.S.o):(.text)
          4110     4110       20    16 .data
          4110     4110        0     1         __data_start = .
          4110     4110        7     1         <internal>:(.rodata.str1.1)
          4118     4118        8     8         <internal>:(.got)
          4120     4120        4     4         /old cache/key/main.o:(.data)
          4130     4130      400    16 .bss
          4130     4130      400     8         /old cache/key/main.o:(.bss)
      """;

  private Path program;
  private Path object;

  @BeforeEach
  void link(@TempDir Path folder) throws IOException {
    program = Files.write(folder.resolve("main"), Binaries.elf(0x100, 0x10, 0x20, 0));
    object = Files.createDirectory(folder.resolve("key")).resolve("main.o");
    Files.write(object, Binaries.elf(500, 12, 30, 4));
  }

  @Test
  void withoutAMapTheObjectsCodeAndDataAddUp() throws IOException {
    Path other = Files.write(object.resolveSibling("other.o"), Binaries.machO(40, 8, 2, 0));

    assertThat(OwnBytes.of(program, List.of(object, other))).hasValue(572);
  }

  @Test
  void aBoardsMapLeavesOutTheRuntimeAndWhatOtherObjectsAdd() throws IOException {
    Files.writeString(program.resolveSibling(Symbols.LINK_MAP), BOARD_MAP);

    assertThat(OwnBytes.of(program, List.of(object))).hasValue(0x5c + 7 + 4);
  }

  @Test
  void aBoardsMapShowsThePaddingWithinSections() throws IOException {
    assertThat(Elf.open(program).flashImage().padding()).isEqualTo(0x10);
    Files.writeString(program.resolveSibling(Symbols.LINK_MAP), BOARD_MAP);

    assertThat(Elf.open(program).flashImage().padding()).isEqualTo(4 + 0x10 + 0x10 + 1 + 12);
  }

  @Test
  void aWasmMapCanQuoteALiteralOfTwoLines() throws IOException {
    Files.writeString(
        program.resolveSibling(Symbols.LINK_MAP),
        """
            Addr      Off     Size Out     In      Symbol
               -      1d4      100 CODE
               -      1d5        7         <internal>:(__wasm_call_ctors)
               -      1e0       5c         /cache/key/main.o:(__main_argc_argv)
               -      1e0       5c                 __main_argc_argv
               -      23c       10         /cache/key/main.o:(swift_release)
               -     3603       fd DATA
          100000     3604       55 .rodata
          100030     363c        8         /cache/key/main.o:(.rodata..L.str.7.one
        two)
          1000f0     3603      718 .bss
          1000f0        0        4         /cache/key/main.o:(.bss.$e4main1tSivp)
        """);

    assertThat(OwnBytes.of(program, List.of(object))).hasValue(0x5c + 8);
  }

  @Test
  void itIsUnknownWhereItWouldBeZeroOrPartial() throws IOException {
    Path bitcode = Files.writeString(object.resolveSibling("lto.o"), "BC and so on");
    Path empty = Files.write(object.resolveSibling("empty.o"), Binaries.elf(0, 0, 0, 0));

    assertThat(OwnBytes.of(program, List.of(object, bitcode))).isEmpty();
    assertThat(OwnBytes.of(program, List.of(object, object.resolveSibling("absent.o")))).isEmpty();
    assertThat(OwnBytes.of(program, List.of(empty))).isEmpty();
  }
}
