package dev.swiftmark.targets.build;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddedSubsetTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "no such module '_Concurrency'",
        "no such module 'WASILibc'",
        "cannot find 'Task' in scope",
        "'_Concurrency' module not imported"
      })
  void whatTheWasmSdkHasIsNotBlamedOnTheLanguage(String error) {
    assertThat(
            EmbeddedSubset.needsTheWasmSdk("a.swift:1:8: error: " + error).orElseThrow().reason())
        .contains("name it with --sdk", error);
  }

  @Test
  void whatNoEmbeddedVariantHasIsNotPromisedOfTheSdk() {
    assertThat(EmbeddedSubset.needsTheWasmSdk("a.swift:1:8: error: no such module 'Foundation'"))
        .isEmpty();
  }
}
