package dev.swiftmark.harness.results;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkTest {
  /** A path has its outermost function first. Those of the module main are the user's. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '=',
      textBlock =
          """
          main = OWN_CODE
          main | swift_bridgeObjectRelease = RETAIN_AND_RELEASE
          main | swift_weakLoadStrong = RETAIN_AND_RELEASE
          main | swift_release | _swift_release_dealloc = RETAIN_AND_RELEASE
          main | swift_release | _swift_release_dealloc | main.Node.deinit = OWN_CODE
          main | swift_release | Swift._ContiguousArrayStorage.deinit | free | _int_free = ALLOCATION
          main | swift_allocObject | swift_slowAlloc | malloc@@GLIBC_2.2.5 = ALLOCATION
          main | swift_beginAccess | __tls_get_addr = EXCLUSIVITY_CHECKS
          main | swift_dynamicCast | swift_getWitnessTable | malloc = CASTS
          main | __swift_instantiateConcreteTypeFromMangledName | malloc = METADATA
          main | type metadata accessor for main.Node = METADATA
          main | Swift.Array.append(__owned A) -> () = UNSPECIALIZED_GENERICS
          main | Swift.Array.append(__owned A) -> () | swift_retain = RETAIN_AND_RELEASE
          main | main.largest<A where A: Swift.Comparable>([A]) -> A = UNSPECIALIZED_GENERICS
          main | initializeWithCopy value witness for Swift.String = UNSPECIALIZED_GENERICS
          main | generic specialization <Swift.Int> of Swift.Array.append(__owned A) -> () = LIBRARIES
          main | main.feed(main.A) -> () = OWN_CODE
          main | Swift.String.count.getter : Swift.Int | memcpy = LIBRARIES
          """)
  void theInnermostFunctionsWorkFollowsFromItsPath(String path, Work work) {
    Work found = Work.LIBRARIES;
    for (String name : path.split(" \\| ", -1))
      found = found.calling(new Work.Function(name, name.startsWith("main")));

    assertThat(found).isEqualTo(work);
  }
}
