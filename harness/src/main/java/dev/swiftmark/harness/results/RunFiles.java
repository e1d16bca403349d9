package dev.swiftmark.harness.results;

import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A folder of run files. Each is written once, atomically, and never edited. */
public record RunFiles(Path folder) {
  private static final long LARGEST = 64 << 20;
  private static final Pattern NAME = Pattern.compile("\\d{8}T\\d{9}Z-\\p{XDigit}{8}\\.json");
  private static final Pattern JSON = Pattern.compile("(?is)[^.].*\\.json");
  private static final List<String> HEAD =
      List.of("schema", "id", "startedAt", "complete", "machines", "toolchains", "source");
  private static final List<String> BODY = List.of("gate", "results", "claims", "accounts");

  /** Lets a bad folder fail before anything is built. */
  public void requireWritable() {
    try {
      Files.delete(
          Files.createFile(Files.createDirectories(folder).resolve(".trial-" + System.nanoTime())));
    } catch (IOException failure) {
      throw new UserError(
          "Cannot store runs in "
              + folder
              + " ("
              + UserError.describe(failure)
              + "). Name another folder with --results.");
    }
  }

  public static String toJson(Run run) {
    return Json.write(run, 2);
  }

  public Path pathOf(Run run) {
    return folder.resolve(run.id() + ".json");
  }

  public Path store(Run run) throws IOException {
    return replace(String.valueOf(pathOf(run).getFileName()), toJson(run));
  }

  /** For what is kept beside the runs, and says how things stand now. */
  public Path replace(String name, String text) throws IOException {
    Path draft = Files.createDirectories(folder).resolve("." + UUID.randomUUID() + ".draft");
    try {
      Files.writeString(draft, text, StandardOpenOption.CREATE_NEW, StandardOpenOption.DSYNC);
      return Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Oldest first. */
  public List<Path> list() throws IOException {
    return list(1, NAME.asMatchPredicate());
  }

  public List<Path> listAtAnyDepth() throws IOException {
    return list(Integer.MAX_VALUE, NAME.asMatchPredicate());
  }

  /** The JSON files that are not named by an id. A run that was renamed is among them. */
  public List<Path> listOtherJson() throws IOException {
    return list(1, name -> JSON.matcher(name).matches() && !NAME.matcher(name).matches()).stream()
        .filter(Files::isRegularFile)
        .toList();
  }

  private List<Path> list(int depth, Predicate<String> named) throws IOException {
    if (!Files.isDirectory(folder)) return List.of();
    try (Stream<Path> files = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
      return files.filter(file -> named.test(String.valueOf(file.getFileName()))).sorted().toList();
    }
  }

  public static boolean isId(String text) {
    return NAME.matcher(text + ".json").matches();
  }

  public static String idOf(Path file) {
    return file.getFileName().toString().replace(".json", "");
  }

  public Path latest() throws IOException {
    List<Path> all = list();
    if (all.isEmpty())
      throw new UserError(
          "There is no run in "
              + folder
              + ". Make one with `swiftmark run`, or name a folder with --results.");
    return all.get(all.size() - 1);
  }

  /** Takes a path, or the id of a run in this folder. */
  public Path find(String given) {
    return Stream.of(Path.of(given), folder.resolve(given), folder.resolve(given + ".json"))
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(
            () ->
                new UserError(
                    "There is no run file '"
                        + given
                        + "', here or in "
                        + folder
                        + ". Name a file or a run's id."));
  }

  public static Run read(Path file) throws IOException {
    return read(file, () -> JsonMapper.shared().readValue(file, Run.class));
  }

  /** The run without its gate, results, claims and accounts, which are nearly all of a file. */
  public static Run readHead(Path file) throws IOException {
    return read(file, () -> JsonMapper.shared().treeToValue(headOf(file), Run.class));
  }

  private static ObjectNode headOf(Path file) {
    ObjectNode head = JsonMapper.shared().createObjectNode();
    head.putArray("results");
    ObjectReader values =
        JsonMapper.shared().reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    try (JsonParser json = JsonMapper.shared().createParser(file)) {
      json.nextToken();
      for (String name = json.nextName(); name != null; name = json.nextName()) {
        json.nextToken();
        if (!BODY.contains(name)) head.set(name, values.readTree(json));
        else if (HEAD.stream().allMatch(head::has)) break;
        else json.skipChildren();
      }
    }
    return head;
  }

  private static Run read(Path file, Supplier<Run> parse) throws IOException {
    if (Files.size(file) > LARGEST)
      throw new UserError(
          file + " is larger than the limit of " + (LARGEST >> 20) + " MiB for a run file.");
    try {
      int schema = schemaOf(file);
      if (schema > Run.SCHEMA) {
        throw new UserError(
            "%s has schema %d, and this swiftmark reads up to %d. Upgrade swiftmark."
                .formatted(file, schema, Run.SCHEMA));
      }
      if (schema < 1)
        throw new UserError(
            file
                + " is not a swiftmark run file: it has no schema. Name one that `swiftmark run`"
                + " stored.");
      return parse.get();
    } catch (JacksonException damaged) {
      String cause =
          damaged.getCause() instanceof IllegalArgumentException invalid
              ? invalid.getMessage()
              : damaged instanceof DatabindException
                  ? "a value is missing or of the wrong kind" + field(damaged)
                  : damaged.getOriginalMessage();
      String line =
          damaged.getLocation() == null ? "" : " (line " + damaged.getLocation().getLineNr() + ")";
      throw new UserError(
          file
              + " is cut short, damaged or not a run file"
              + line
              + ": "
              + cause
              + ". Restore it, or name another.");
    }
  }

  private static String field(JacksonException damaged) {
    return damaged.getPath().stream()
        .map(JacksonException.Reference::getPropertyName)
        .filter(Objects::nonNull)
        .reduce((outer, inner) -> inner)
        .map(name -> " in '" + name + "'")
        .orElse("");
  }

  // Asked first, since a newer schema may not bind at all.
  private static int schemaOf(Path file) {
    try (JsonParser json = JsonMapper.shared().createParser(file)) {
      if (json.nextToken() != JsonToken.START_OBJECT) return 0;
      for (String name = json.nextName(); name != null; name = json.nextName()) {
        json.nextToken();
        if (name.equals("schema")) return json.getValueAsInt(0);
        json.skipChildren();
      }
      return 0;
    }
  }
}
