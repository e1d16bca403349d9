package dev.swiftmark.toolchains;

import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a compiler says about itself. */
public record CompilerFacts(
    String version, String triple, Path resources, Path clang, boolean assertions) {
  public static CompilerFacts ask(Host host, Path swiftc, Map<String, String> environment)
      throws IOException {
    Command question = tool(swiftc, environment).with("-print-target-info");
    Future<Completed> banner =
        Threads.UNBOUNDED.submit(() -> host.run(tool(swiftc, environment).with("--version")));
    Completed answer = host.run(question);
    if (!answer.succeeded()) throw broken(question, answer.complaint());
    JsonNode info;
    try {
      info = JsonMapper.shared().readTree(answer.stdout());
    } catch (JacksonException notJson) {
      throw broken(question, "its answer is not a Swift compiler's");
    }
    String version = info.path("compilerVersion").asString("");
    if (version.isEmpty()) throw broken(question, "its answer is not a Swift compiler's");
    Path resources = Path.of(info.at("/paths/runtimeResourcePath").asString(""));
    // Asked of the runtime's folder, because swiftc itself may be a proxy or a script.
    Path bin = resources.resolve("../../bin").normalize();
    Path clang =
        Stream.concat(Stream.of(bin.resolve("clang")), SearchPath.find("clang").stream())
            .filter(Files::isExecutable)
            .findFirst()
            .orElseThrow(
                () ->
                    new UserError(
                        "There is no clang beside "
                            + swiftc
                            + " or on PATH. Install clang, which Swift links with."));
    Completed told = Threads.await(banner);
    boolean assertions = (told.stdout() + told.stderr()).contains("+assertions");
    return new CompilerFacts(
        version, info.at("/target/triple").asString(""), resources, clang, assertions);
  }

  private static Command tool(Path program, Map<String, String> environment) {
    return Command.of(program)
        .withEnvironment(environment)
        .inheriting("PATH", "HOME")
        .within(Duration.ofSeconds(30));
  }

  static UserError broken(Command command, String complaint) {
    String remedy =
        complaint.contains("shared librar")
            ? "Install the package that holds that library, or choose another --toolchain."
            : "Repair that toolchain, or choose another --toolchain.";
    return new UserError(
        "`%s` failed: %s\n%s".formatted(String.join(" ", command.words()), complaint, remedy));
  }
}
