package dev.swiftmark.harness.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.targets.build.Escapes;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialectsTest {
  private static final Origins ORIGINS = new Origins(Set.of("a.swift"));

  private static List<Line> body(Stage stage, String text) {
    return stage.dialect().read(text.lines().toList(), ORIGINS).stream()
        .filter(Section::isFunction)
        .flatMap(section -> section.lines().stream())
        .toList();
  }

  private static List<Cost> costs(List<Line> lines) {
    return lines.stream().map(Line::cost).filter(Objects::nonNull).toList();
  }

  private static List<Integer> linesOfCosts(List<Line> lines) {
    return lines.stream()
        .filter(line -> line.cost() != null)
        .map(line -> line.origin() == null ? 0 : line.origin().line())
        .toList();
  }

  @Test
  void silCountsTheHeapAloneAndPutsInlinedCodeOnTheCallersLine() {
    List<Line> lines =
        body(
            Stage.SIL,
            """
            sil_scope 1 { loc "a.swift":7:3 parent @f : $() -> () }
            sil_scope 2 {  parent @g : $() -> () inlined_at 1 }
            sil @f : $() -> () {
              %0 = alloc_ref [stack] $Dog, loc "a.swift":2:1, scope 1 // user: %2
              %1 = alloc_ref $Dog, loc * "a.swift":3:1, scope 1 // user: %2
              strong_retain %1, scope 2   // id: %2
              %3 = string_literal utf8 "strong_release, scope 9", loc "a.swift":4:1, scope 1
            } // end sil function 'f'
            """);

    assertThat(costs(lines)).containsExactly(Cost.ALLOCATIONS, Cost.RETAINS);
    assertThat(linesOfCosts(lines)).containsExactly(3, 7);
    assertThat(lines.get(4).text()).endsWith("utf8 \"strong_release, scope 9\"");
  }

  @Test
  void aSilDeclarationIsNoFunctionAndAnAttributeHidesNone() {
    String text =
        """
        sil @declared : $(Dog) -> () {
        [%0: noescape **]
        } // end sil function 'declared'
        sil [_specialize where @_noMetadata T : _Class] @defined : $<T> (T) -> () {
          strong_retain %0
        } // end sil function 'defined'
        """;

    assertThat(Stage.SIL.dialect().read(text.lines().toList(), ORIGINS))
        .filteredOn(Section::isFunction)
        .extracting(each -> each.symbol() + " " + each.shownCount(Cost.RETAINS))
        .containsExactly("defined 1");
  }

  @Test
  void irCountsCallsAndNotMentions() {
    List<Line> lines =
        body(
            Stage.IR,
            """
            define void @f(ptr %0) !dbg !1 {
              %1 = tail call ptr @swift_retain_n(ptr %0, i32 2) #2, !dbg !4
              %2 = call i64 @swift_retainCount(ptr %0)
              call void @g(ptr @swift_release)
              %3 = call swiftcc { ptr, i64 } %1(ptr @swift_release), !dbg !3
            }
            !0 = !DIFile(filename: "a.swift", directory: "/")
            !1 = distinct !DISubprogram(name: "f", file: !0, line: 1)
            !3 = !DILocation(line: 5, scope: !1)
            !4 = !DILocation(line: 0, scope: !1, inlinedAt: !3)
            """);

    assertThat(costs(lines)).containsExactly(Cost.RETAINS, Cost.INDIRECT);
    assertThat(linesOfCosts(lines)).containsExactly(5, 5);
  }

  @Test
  void machOAssemblyIsReadAndASwitchIsNoCall() {
    List<Line> lines =
        body(
            Stage.ASM,
            """
            \t.section\t__TEXT,__text,regular,pure_instructions
            _$s4main1fyyF:
            Lfunc_begin0:
            \t.file\t1 "/" "a.swift"
            \t.loc\t1 2 0
            \tadrp\tx9, LJTI0_0@PAGE
            \tbr\tx10
            LBB0_1:
            \tbl\t_swift_release
            \t.loc\t1 3 0
            \tbr\tx1
            Lfunc_end0:
            \t.section\t__DATA,__data
            _notCode:
            \t.quad\t_swift_release
            """);

    assertThat(costs(lines)).containsExactly(Cost.RELEASES, Cost.INDIRECT);
    assertThat(linesOfCosts(lines)).containsExactly(2, 3);
    assertThat(lines).hasSize(6);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          '#'  | callq | $1, %eax
          '##' | callq | $1, %eax
          '#'  | call  | a0, 1
          @    | bl    | r0, #1
          //   | bl    | x0, #1
          ;    | bl    | x0, #1
          """)
  void assemblyIsTheSameWithAndWithoutComments(String sign, String call, String operands) {
    String commented =
        """
        \t.text
        \t.globl\t$s4main1fyyF ~ -- Begin function $s4main1fyyF
        $s4main1fyyF:    ~ @"$s4main1fyyF"
        \t.file\t1 "/" "a.swift"
        \t.loc\t1 2 0    ~ a.swift:2:0
        ~ %bb.0:
        \tmov\tOPERANDS  ~ 8-byte Spill
        \t~APP
        \t~NO_APP
        ~ %bb.1:         ~   in Loop: Header=BB0_1 Depth=1
        .LBB0_2:         ~ =>This Inner Loop Header: Depth=1
                         ~ kill: def $eax
        \tCALL\tswift_retain
        .Lfunc_end0:
                         ~ -- End function
        \t.data
        \t.asciz\t"a \\" ~ b"  ~ @"text"
        """
            .replace("~", sign)
            .replace("CALL", call)
            .replace("OPERANDS", operands);

    List<Section> sections = Stage.ASM.dialect().read(commented.lines().toList(), ORIGINS);

    assertThat(sections).extracting(Section::symbol).containsExactly("$s4main1fyyF", null);
    assertThat(sections.get(0).lines())
        .extracting(line -> line.text().strip().replaceAll(" +", " "))
        .containsExactly("$s4main1fyyF:", "mov " + operands, ".LBB0_2:", call + " swift_retain");
    assertThat(sections.get(0).shownCount(Cost.RETAINS)).isEqualTo("1");
    assertThat(linesOfCosts(sections.get(0).lines())).containsExactly(2);
    assertThat(sections.get(1).lines())
        .last()
        .extracting(Line::text)
        .asString()
        .endsWith(sign + " b\"");
  }

  @Test
  void aFunctionCanHaveANameLikeALocalLabel() {
    String text =
        """
        \t.type\t.Lobjectdestroy,@function
        .Lobjectdestroy:
        .LBB0_1:
        1:
        \tjmp\tswift_release@PLT
        .Lfunc_end0:
        \t.type\tLaunch,%function
        Launch:
        \t.inst.n\t0xdefe
        """;

    assertThat(Stage.ASM.dialect().read(text.lines().toList(), ORIGINS))
        .extracting(each -> each.symbol() + " " + each.shownCount(Cost.RELEASES))
        .containsExactly("objectdestroy 1", "Launch 0");
  }

  @Test
  void aFunctionWithNoInstructionHasNoCounts() {
    List<String> lines = List.of("f:", "\t.functype\tf () -> ()", "!bb.0:", "\tcall\tswift_retain");

    Section function = Stage.ASM.dialect().read(lines, ORIGINS).get(0);

    assertThat(function.symbol()).isEqualTo("f");
    assertThat(function.shownCount(Cost.RETAINS)).isEqualTo("?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          generic specialization <[Int]> of sum<A where A: P>(of: [A]) throws -> (Int, A) | sum
          closure #1 (Int) async -> Int? in Kennel.register(Dog) -> ()       | Kennel.register
          Kennel.dogs.getter : [Dog]                                         | Kennel.dogs.getter
          protocol witness for P.f() -> Int in conformance A : P in main     | P.f
          """)
  void aNameIsReducedToItsDeclaration(String name, String declaration) {
    assertThat(Names.declaration(name)).isEqualTo(declaration);
  }

  @Provide
  Arbitrary<String> types() {
    return Arbitraries.recursive(
        () -> Arbitraries.of("Int", "any P", "@owned Dog"),
        inner ->
            inner.flatMap(
                type ->
                    Arbitraries.of("Array<%s>", "(%s, Int)", "(%s) -> Int", "{ var %s }")
                        .map(form -> form.formatted(type))),
        0,
        4);
  }

  @Property(seed = "6")
  void silLooksTheSameWithAndWithoutTheTypesOfOperands(
      @ForAll("types") String first, @ForAll("types") String second) {
    Dialect sil = Stage.SIL.dialect();

    assertThat(sil.withoutNoise("  %2 = struct $S (%0 : $" + first + ", %1 : $" + second + ")"))
        .isEqualTo("  %2 = struct $S (%0, %1)");
    assertThat(sil.withoutNoise("  %1 = upcast %0 : $" + first + " to $" + second))
        .isEqualTo("  %1 = upcast %0 to $" + second);
  }

  @Provide
  Arbitrary<String> jumble() {
    String pieces =
        "sil @f : {|sil_scope 1 { | inlined_at 1| }|, scope 1|, loc \"a.swift\":1:1|define @f(|!1 ="
            + " |scope: !1|inlinedAt: !1| !dbg !1|\t.loc\t1 1|f:|(func_decl |%1 :"
            + " $|$s4main|\"|\\|//|; |\t|  |\n"
            + "|\n"
            + "|(|)|<|->|é";
    return Arbitraries.of(pieces.split("\\|"))
        .list()
        .ofMaxSize(30)
        .map(all -> String.join("", all));
  }

  @Property(seed = "6")
  void whateverIsReadIsColouredWithoutLosingACharacter(
      @ForAll Stage stage, @ForAll("jumble") String text) {
    Dialect dialect = stage.dialect();
    for (Section section : dialect.read(text.lines().toList(), ORIGINS)) {
      assertThat(section.lines()).isNotEmpty();
      for (Line line : section.lines()) {
        List<Span> spans = Span.split(line.text(), dialect.tokens(), name -> name);
        assertThat(spans.stream().map(Span::text).collect(joining())).isEqualTo(line.text());
        assertThat(dialect.withoutNoise(line.text()))
            .hasSizeLessThanOrEqualTo(line.text().length());
      }
    }
  }

  @Provide
  Arbitrary<String> fileNames() {
    return Arbitraries.strings().withChars("a1 $\\\"é日").ofMaxLength(10);
  }

  @Property(seed = "6")
  void anEscapedFileNameComesBack(@ForAll("fileNames") String name) {
    StringBuilder hex = new StringBuilder();
    StringBuilder octal = new StringBuilder();
    for (byte each : name.getBytes(UTF_8)) {
      hex.append("\\%02X".formatted(each & 0xff));
      octal.append("\\%03o".formatted(each & 0xff));
    }

    assertThat(Escapes.inIr(hex.toString())).isEqualTo(name);
    assertThat(Escapes.inAssembly(octal.toString())).isEqualTo(name);
  }

  @Test
  @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void irThatIsInlinedIntoItselfHasNoOrigin() {
    String ir = "define void @f() {\n  ret void, !dbg !1\n}\n!1 = !DILocation(inlinedAt: !1)";

    assertThat(body(Stage.IR, ir)).hasSize(3).allMatch(line -> line.origin() == null);
  }

  @Test
  @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aLongLiteralOfBracketsIsReadOnce() {
    String line = "(string_literal_expr value=\"" + ")".repeat(1 << 19) + "\"";

    assertThat(Stage.AST.dialect().withoutNoise(line + "))")).isEqualTo(line);
  }
}
