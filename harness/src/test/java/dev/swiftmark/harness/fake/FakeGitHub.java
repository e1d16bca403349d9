package dev.swiftmark.harness.fake;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;

/** GitHub's endpoints for the comments of pull request 7 of o/r, on loopback. */
public final class FakeGitHub implements AutoCloseable {
  public static final String JOB = "job-token";
  public static final String FORK = "read-only-token";
  public static final String PERSON = "personal-token";

  private static final String COMMENTS = "/repos/o/r/issues/7/comments";
  private static final String COMMENT = "/repos/o/r/issues/comments/";
  private static final Map<String, Object> BOT = Map.of("id", 1, "type", "Bot");
  private static final Map<String, Object> OWNER = Map.of("id", 2, "type", "User");

  private record Comment(long id, String body, Map<String, Object> user) {}

  private record Reply(int status, Object json) {}

  private final List<Comment> comments = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  public FakeGitHub() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          Reply reply = answer(exchange);
          byte[] json = JsonMapper.shared().writeValueAsBytes(reply.json());
          exchange.sendResponseHeaders(reply.status(), json.length);
          exchange.getResponseBody().write(json);
          exchange.close();
        });
    server.start();
  }

  /** What a job has, with that token. */
  public Map<String, String> variables(String token) {
    return Map.of(
        "GITHUB_API_URL",
        "http://127.0.0.1:" + server.getAddress().getPort(),
        "GITHUB_REPOSITORY",
        "o/r",
        "GITHUB_TOKEN",
        token);
  }

  public List<String> bodies() {
    return comments.stream().map(Comment::body).toList();
  }

  public void aStrangerWrites(String body) {
    comments.add(new Comment(comments.size(), body, Map.of("id", 3, "type", "User")));
  }

  private Reply answer(HttpExchange exchange) throws IOException {
    String token =
        String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
            .replace("Bearer ", "");
    String call = exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
    Reply denied = new Reply(403, Map.of("message", "Resource not accessible by integration"));
    if (!List.of(JOB, FORK, PERSON).contains(token))
      return new Reply(401, Map.of("message", "Bad credentials"));
    if (call.equals("GET /user")) return token.equals(PERSON) ? new Reply(200, OWNER) : denied;
    if (call.equals("GET " + COMMENTS)) {
      String query = String.valueOf(exchange.getRequestURI().getQuery());
      long size = Math.min(100, parameter(query, "per_page", 30));
      return new Reply(
          200,
          comments.stream().skip(size * (parameter(query, "page", 1) - 1)).limit(size).toList());
    }
    boolean creates = call.equals("POST " + COMMENTS);
    if (!creates && !call.startsWith("PATCH " + COMMENT))
      return new Reply(404, Map.of("message", "Not Found"));
    if (token.equals(FORK)) return denied;
    String body =
        JsonMapper.shared()
            .readTree(exchange.getRequestBody().readAllBytes())
            .path("body")
            .asString("");
    if (body.isEmpty() || body.length() > 65_536)
      return new Reply(422, Map.of("message", "Validation Failed"));
    if (creates) {
      comments.add(new Comment(comments.size(), body, token.equals(PERSON) ? OWNER : BOT));
      return new Reply(201, comments.get(comments.size() - 1));
    }
    int id = Integer.parseInt(call.substring(call.lastIndexOf('/') + 1));
    comments.set(id, new Comment(id, body, comments.get(id).user()));
    return new Reply(200, comments.get(id));
  }

  private static long parameter(String query, String name, long usual) {
    Matcher value = Pattern.compile("(?:^|&)" + name + "=(\\d+)").matcher(query);
    return value.find() ? Long.parseLong(value.group(1)) : usual;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
