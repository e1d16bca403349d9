package dev.swiftmark.targets.build;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

// Each case is a whole file, and reads best as one item of its list.
@SuppressWarnings("StringConcatToTextBlock")
class DeclarationsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "// print(1)\nimport Foundation\n",
        "\uFEFF@inline(never)\r\npublic func f(\n  _ a: Int\n) -> Int\n{\n  print(a); return a\n}",
        "struct A { static func main() { print(\"}\") } }\nextension A: Sendable {}",
        "let limit = 10\n"
            + "private(set) var name: String = \"x\"\n"
            + "var all: [Int] = []\n"
            + "var two: Int { f() }",
        "#if DEBUG\nfunc f<T>(_ a: [T]) async throws -> [T]\n  where T: P {}\n#endif"
      })
  void theseRunNothing(String source) {
    assertThat(Declarations.areAll(source)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "print(1)",
        "func f() {}; f()",
        "func f() {} \n f()",
        "let a = f()",
        "let a =\n  f()",
        "let a = [f()]",
        "let a = 1, b = f()",
        "let a = { f() }()",
        "let a = \"\\(f())\"",
        "let a = \"x\"\n  .uppercased()",
        "_ = A()",
        "do { f() }",
        "importantWork()",
        "#if DEBUG\nf()\n#endif",
        "func f() { _ = /[{]/ }\nf()"
      })
  void theseRun(String source) {
    assertThat(Declarations.areAll(source)).isFalse();
  }
}
