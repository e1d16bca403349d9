package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.report.CommentText;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.download.Proxies;
import dev.swiftmark.toolchains.download.WebApi;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Keeps one comment on a pull request up to date, by GitHub's REST API for issue comments. */
public final class PullRequestComment {
  private static final int PAGE = 100;
  private static final int MOST_PAGES = 50;

  private final Function<String, Optional<String>> variables;
  private final WebApi api;
  private final String repository;
  private final long number;

  /** The variables are those that GitHub Actions sets, and GITHUB_TOKEN. */
  public PullRequestComment(
      long number, Function<String, Optional<String>> variables, Proxies proxies) {
    this.variables = variables;
    this.number = number;
    repository = required("GITHUB_REPOSITORY", "[\\w.-]+/[\\w.-]+");
    api =
        new WebApi(
            required("GITHUB_API_URL", "https?://\\S+"),
            Map.of(
                "Accept", "application/vnd.github+json",
                "Authorization", "Bearer " + required("GITHUB_TOKEN", "\\p{Graph}+"),
                "User-Agent", "swiftmark"),
            proxies);
  }

  private String required(String name, String form) {
    return variables
        .apply(name)
        .filter(value -> value.matches(form))
        .orElseThrow(
            () ->
                new UserError(
                    name
                        + " is not set as GitHub Actions sets it. This command is for the"
                        + " action."));
  }

  /**
   * Returns what came of it, in a sentence. A comment that cannot be written fails no job.
   *
   * @param key tells this comment from those of the workflow's other jobs
   */
  public String keep(String key, String report) {
    String marker = "<!-- swiftmark " + new Digest().add(key).finish().substring(0, 12) + " -->";
    // A job that ended without a report must not leave the last one's PASS standing.
    String text =
        report.isBlank() ? "**swiftmark could not compare.** The job's log says why." : report;
    String body =
        JsonMapper.shared()
            .writeValueAsString(Map.of("body", CommentText.of(marker, text, footer())));
    try {
      Optional<Long> earlier = find(marker);
      if (earlier.isPresent()) {
        WebApi.Answer edited =
            api.send("PATCH", "/repos/" + repository + "/issues/comments/" + earlier.get(), body);
        // Someone may have deleted it just now.
        if (edited.status() != 404) {
          require(edited);
          return "Updated the comment on the pull request.";
        }
      }
      require(api.send("POST", comments(), body));
      return "Commented on the pull request.";
    } catch (IOException failure) {
      return "No comment was written. " + UserError.describe(failure);
    } catch (JacksonException notTheApi) {
      return "No comment was written. GITHUB_API_URL does not answer in JSON.";
    }
  }

  private String comments() {
    return "/repos/" + repository + "/issues/" + number + "/comments";
  }

  private Optional<Long> find(String marker) throws IOException {
    for (int page = 1; page <= MOST_PAGES; page++) {
      WebApi.Answer answer =
          api.send("GET", comments() + "?per_page=" + PAGE + "&page=" + page, null);
      require(answer);
      JsonNode listed = JsonMapper.shared().readTree(answer.body());
      for (JsonNode comment : listed)
        if (comment.path("body").asString("").startsWith(marker) && isOurs(comment.path("user")))
          return Optional.of(comment.path("id").asLong());
      if (listed.size() < PAGE) break;
    }
    return Optional.empty();
  }

  /**
   * Anyone can write the marker. A job's own token is a bot's, and a person's can ask whose it is.
   */
  private boolean isOurs(JsonNode author) throws IOException {
    if (author.path("type").asString("").equals("Bot")) return true;
    WebApi.Answer self = api.send("GET", "/user", null);
    return self.succeeded()
        && JsonMapper.shared().readTree(self.body()).path("id").equals(author.path("id"));
  }

  private static void require(WebApi.Answer answer) throws IOException {
    if (answer.succeeded()) return;
    // GitHub also answers 403 when its rate limit is reached.
    boolean isDenied =
        (answer.status() == 403 || answer.status() == 404) && !answer.body().contains("rate limit");
    throw new IOException(
        isDenied
            ? "The token may not write one, as on a pull request from a fork. Elsewhere, give the"
                + " job the permission `pull-requests: write`."
            : "GitHub answered with status " + answer.status() + ".");
  }

  private String footer() {
    Optional<String> run =
        variables
            .apply("GITHUB_SERVER_URL")
            .filter(server -> server.matches("https?://[\\w.:-]+"))
            .flatMap(
                server ->
                    variables
                        .apply("GITHUB_RUN_ID")
                        .filter(id -> id.matches("\\d+"))
                        .map(id -> server + "/" + repository + "/actions/runs/" + id));
    return "swiftmark updates this comment"
        + run.map(address -> ". It is from [this run](" + address + ")").orElse("")
        + ".";
  }
}
