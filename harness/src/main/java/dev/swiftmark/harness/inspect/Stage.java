package dev.swiftmark.harness.inspect;

import dev.swiftmark.toolchains.base.UserError;
import java.util.List;
import java.util.Locale;

/** The forms that a program takes in the compiler, in their order. */
public enum Stage {
  AST,
  SILGEN,
  SIL,
  IR,
  ASM;

  public static Stage named(String name) {
    return UserError.pick("stage", name, List.of(values()), Stage::toString);
  }

  /** What makes swiftc print it, with the source lines. */
  List<String> flags() {
    return switch (this) {
      case AST -> List.of("-dump-ast");
      case SILGEN -> List.of("-emit-silgen", "-Xllvm", "-sil-print-debuginfo");
      case SIL -> List.of("-emit-sil", "-Xllvm", "-sil-print-debuginfo");
      case IR -> List.of("-emit-ir", "-gline-tables-only");
      case ASM -> List.of("-S", "-gline-tables-only");
    };
  }

  Dialect dialect() {
    return switch (this) {
      case AST -> new AstText();
      case SILGEN, SIL -> new SilText();
      case IR -> new IrText();
      case ASM -> new AssemblyText();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
