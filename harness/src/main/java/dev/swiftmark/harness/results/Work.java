package dev.swiftmark.harness.results;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of work that a Swift program spends itself on, for any profile of call paths. */
public enum Work {
  OWN_CODE("your code, with what was inlined into it", ""),
  RETAIN_AND_RELEASE(
      "retain and release",
      "_*swift_(nonatomic_)?(bridgeObject|unknownObject|unowned|error)?(try)?([Rr]etain|[Rr]elease).*"
          + "|swift_(unknownObject)?([wW]eak|[uU]nowned)[A-Z].*|swift_isUniquelyReferenced.*"
          + "|swift_setDeallocating|objc_(retain|release|autorelease).*|swift::RefCounts<.*|(bool"
          + " )?swift::(RefCounts|HeapObjectSideTableEntry).*|outlined (retain|release) .*"),
  ALLOCATION(
      "allocation",
      "_*swift_(alloc|dealloc|slowAlloc|slowDealloc|initStackObject|task_alloc|task_dealloc).*"
          + "|_*(libc_)?(malloc|calloc|realloc|c?free|posix_memalign|aligned_alloc|memalign)"
          + "|_*malloc_(usable_)?size|operator (new|delete).*"),
  EXCLUSIVITY_CHECKS("exclusivity checks", "swift_(begin|end)Access"),
  CASTS("casts", "_*swift_(dynamicCast|conformsToProtocol|isClassType|isOptionalType).*"),
  METADATA(
      "metadata look-ups",
      "_*swift_(get\\w*(Metadata|WitnessTable|TypeByMangledName|Witness|Conformance)\\w*"
          + "|instantiate\\w+|checkMetadataState|init\\w*Metadata\\w*|getKeyPath|getObjectType"
          + "|getDynamicType|lookUpClassMethod)"
          + "|(merged )?(type metadata|lazy protocol witness table|associated type \\w+( \\w+)?"
          + "|base witness table) accessor .*"),
  UNSPECIALIZED_GENERICS("unspecialized generics", ""),
  LIBRARIES("the rest of the standard library, and other libraries", "");

  /** The demangler calls the parameters of a generic function A, B and so on. */
  private static final Pattern TYPE_PARAMETER =
      Pattern.compile("(?<![\\w.$])[A-F]\\d?(?![\\w])(?!: [a-z])| value witness for ");

  private static final Pattern SPECIALIZED =
      Pattern.compile("generic (\\w+ |pre-)?specialization <");
  private static final Pattern DECORATION = Pattern.compile("^__(GI_+|real_|wrap_)|@.*$");

  /**
   * A function on a call path.
   *
   * @param name demangled in full, with its types
   * @param isTheUsers whether it was made from the user's source
   */
  public record Function(String name, boolean isTheUsers) {}

  private final String description;
  private final Pattern functions;

  Work(String description, String functions) {
    this.description = description;
    this.functions = Pattern.compile(functions);
  }

  /** For a breakdown of the kind {@link Breakdown.Kind#WORK}. */
  public Breakdown.Row row(Figures figures) {
    return new Breakdown.Row(Map.of(Breakdown.Label.NAME, description), figures);
  }

  /**
   * What a function is doing when this work calls it. What a cast allocates is part of the cast,
   * but the freeing that a release leads to is allocation, and a deinit is the user's code.
   */
  public Work calling(Function callee) {
    if (callee.isTheUsers())
      return serviceOf(callee).orElse(isUnspecialized(callee) ? UNSPECIALIZED_GENERICS : OWN_CODE);
    if (this == CASTS || this == METADATA || this == EXCLUSIVITY_CHECKS) return this;
    Optional<Work> service = serviceOf(callee);
    if (service.isPresent()) return service.get();
    if (this == ALLOCATION || this == RETAIN_AND_RELEASE) return this;
    return isUnspecialized(callee) ? UNSPECIALIZED_GENERICS : LIBRARIES;
  }

  /** A library's function that was specialized can have a closure of the user's inlined into it. */
  public Work atTheUsersLine() {
    return this == LIBRARIES ? OWN_CODE : this;
  }

  private static Optional<Work> serviceOf(Function function) {
    String name = DECORATION.matcher(function.name()).replaceAll("");
    return Stream.of(values())
        .filter(work -> !name.isEmpty() && work.functions.matcher(name).matches())
        .findFirst();
  }

  private static boolean isUnspecialized(Function function) {
    return TYPE_PARAMETER.matcher(function.name()).find()
        && !SPECIALIZED.matcher(function.name()).find();
  }
}
