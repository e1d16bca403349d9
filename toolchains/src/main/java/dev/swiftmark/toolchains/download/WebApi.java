package dev.swiftmark.toolchains.download;

import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Exchanges JSON with a server, through the proxies and with the trust that downloads have. */
public final class WebApi {
  private static final int LARGEST_ANSWER = 64 << 20;

  /** What the server said, whether or not it agreed. */
  public record Answer(int status, String body) {
    public boolean succeeded() {
      return status / 100 == 2;
    }
  }

  private final OkHttpClient client;
  private final String root;
  private final Map<String, String> headers;

  public WebApi(String root, Map<String, String> headers, Proxies proxies) {
    if (HttpUrl.parse(root) == null) throw new UserError("'" + root + "' is no web address.");
    this.root = root.replaceFirst("/+$", "");
    this.headers = headers;
    // A redirect would turn a write into a GET, which then passes for a success.
    client =
        Authorities.trustedBy(proxies.client())
            .readTimeout(Duration.ofSeconds(30))
            .callTimeout(Duration.ofSeconds(60))
            .followRedirects(false)
            .build();
  }

  /** The path begins with a slash, and the JSON is null for a request without a body. */
  public Answer send(String method, String path, @Nullable String json) throws IOException {
    Request.Builder request =
        new Request.Builder()
            .url(root + path)
            .method(
                method,
                json == null ? null : RequestBody.create(json, MediaType.get("application/json")));
    headers.forEach(request::header);
    try (Response response = client.newCall(request.build()).execute()) {
      return new Answer(response.code(), response.peekBody(LARGEST_ANSWER).string());
    }
  }
}
