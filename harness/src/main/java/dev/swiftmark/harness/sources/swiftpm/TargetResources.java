package dev.swiftmark.harness.sources.swiftpm;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.targets.build.Content;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;
import tools.jackson.databind.JsonNode;

/** A target's resources, and the code by which it finds them. */
final class TargetResources {
  static final String ACCESSOR_FILE = "resource_bundle_accessor.swift";

  private final PackageTarget target;
  private final String bundle;

  /** Each file or folder, by its path in the bundle. */
  private final Map<Path, Path> bundled = new HashMap<>();

  private final List<Path> embedded = new ArrayList<>();

  /**
   * @param fromPlugins the resources that plugins wrote for it
   */
  TargetResources(PackageTarget target, Platform platform, List<Path> fromPlugins) {
    this.target = target;
    bundle = bundleName(target) + platform.bundleExtension();
    for (JsonNode resource : target.described().path("resources")) {
      Path file = target.folder().resolve(resource.path("path").asString());
      JsonNode rule = resource.path("rule");
      JsonNode language = rule.at("/process/localization");
      if (rule.has("embed_in_code")) embedded.add(file);
      else if (language.isString())
        bundled.put(Path.of(language.asString() + ".lproj").resolve(file.getFileName()), file);
      else if (rule.has("copy") || rule.has("process")) bundled.put(file.getFileName(), file);
      else throw new NeedsThePlan(target, "has a resource with the unknown rule " + rule);
    }
    fromPlugins.forEach(file -> bundled.put(file.getFileName(), file));
  }

  static String bundleName(PackageTarget target) {
    return target.manifest().name() + "_" + target.name();
  }

  String define() {
    return "-DSWIFT_MODULE_RESOURCE_BUNDLE_" + (bundled.isEmpty() ? "UNAVAILABLE" : "AVAILABLE");
  }

  /** By their paths beside the executable. */
  Map<String, Content> files() throws IOException {
    Map<String, Content> files = new HashMap<>();
    for (Map.Entry<Path, Path> entry : bundled.entrySet())
      files.putAll(
          ProgramAssembly.copies(entry.getValue(), Path.of(bundle).resolve(entry.getKey())));
    if (!bundled.isEmpty())
      target
          .manifest()
          .option("defaultLocalization")
          .ifPresent(language -> files.put(bundle + "/Info.plist", propertyList(language)));
    return files;
  }

  private static Content propertyList(String language) {
    return Content.of(
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <plist version="1.0"><dict><key>CFBundleDevelopmentRegion</key><string>%s</string></dict></plist>
        """
            .formatted(StringEscapeUtils.escapeXml10(language)));
  }

  /** The Swift files that declare {@code Bundle.module} and {@code PackageResources}, by name. */
  Map<String, Content> code() throws IOException {
    Map<String, Content> code = new HashMap<>();
    if (!bundled.isEmpty()) code.put(ACCESSOR_FILE, bundleAccessor(bundle));
    if (!embedded.isEmpty()) code.put("embedded_resources.swift", embeddedBytes());
    return code;
  }

  /**
   * It makes the same calls as the native build system's, since a program's counts include them.
   */
  static Content bundleAccessor(String bundle) {
    return Content.of(
        """
        import Foundation

        extension Foundation.Bundle {
          static nonisolated let module: Bundle = {
            let beside = Bundle.main.bundleURL.appendingPathComponent(%s).path
            if let found = Bundle(path: beside) { return found }
            Swift.fatalError("There are no resources at \\(beside)")
          }()
        }
        """
            .formatted(ProbePackage.literal(bundle)));
  }

  private Content embeddedBytes() throws IOException {
    StringBuilder code = new StringBuilder("struct PackageResources {\n");
    for (Path file : embedded) {
      byte[] bytes = Files.readAllBytes(file);
      code.append(
          "  static let %s: [UInt8] = [%s]\n"
              .formatted(
                  TargetSettings.identifier(file.getFileName().toString()),
                  IntStream.range(0, bytes.length)
                      .mapToObj(i -> Integer.toString(Byte.toUnsignedInt(bytes[i])))
                      .collect(joining(","))));
    }
    return Content.of(code + "}\n");
  }
}
