package dev.swiftmark.toolchains.download;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.toolchains.base.UserError;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.SocketEffect;
import okhttp3.Credentials;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DownloaderTest {
  private static final String BODY = "0123456789".repeat(1000);

  private final MockWebServer server = new MockWebServer();

  @BeforeEach
  void start() throws IOException {
    server.start(InetAddress.getLoopbackAddress(), 0);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private String fetch(URI address, Map<String, String> environment) throws IOException {
    var received = new ByteArrayOutputStream();
    var download = new Download("file", address, BODY.length(), DigestUtils.sha256Hex(BODY));
    new Downloader(Proxies.from(environment))
        .fetch(download, amount -> {}, bytes -> bytes.transferTo(received));
    return received.toString(UTF_8);
  }

  private String fetch() throws IOException {
    return fetch(server.url("/file").uri(), Map.of());
  }

  private void answer(int code, String body) {
    server.enqueue(new MockResponse.Builder().code(code).body(body).build());
  }

  private void dropHalfway() {
    server.enqueue(
        new MockResponse.Builder()
            .body(BODY)
            .onResponseBody(SocketEffect.ShutdownConnection.INSTANCE)
            .build());
  }

  @Test
  void resumesADroppedConnection() throws Exception {
    dropHalfway();
    answer(206, BODY.substring(5000));

    assertThat(fetch()).isEqualTo(BODY);
    server.takeRequest();
    assertThat(server.takeRequest().getHeaders().get("Range")).isEqualTo("bytes=5000-");
  }

  @Test
  void copesWithAServerThatIgnoresTheRange() throws IOException {
    dropHalfway();
    answer(503, "");
    answer(200, BODY);

    assertThat(fetch()).isEqualTo(BODY);
  }

  @Test
  void refusesOtherBytes() {
    answer(200, BODY.replace('7', '8'));

    assertThatThrownBy(this::fetch).isInstanceOf(UserError.class).hasMessageContaining("SHA-256");
  }

  @Test
  void namesAMissingFile() {
    answer(404, "");

    assertThatThrownBy(this::fetch).hasMessageContainingAll("file", "404");
  }

  @ParameterizedTest
  @ValueSource(strings = {"http_proxy", "HTTP_PROXY"})
  void goesThroughTheProxy(String variable) throws Exception {
    answer(200, BODY);

    assertThat(
            fetch(
                URI.create("http://127.0.0.1:1/file"),
                Map.of(variable, "127.0.0.1:" + server.getPort())))
        .isEqualTo(BODY);
    assertThat(server.takeRequest().getTarget()).isEqualTo("http://127.0.0.1:1/file");
  }

  @Test
  void asksTheProxyForATunnelWithItsCredentials() throws Exception {
    for (int each = 0; each < 4; each++) answer(403, "");
    String proxy = "127.0.0.1:" + server.getPort();

    assertThatThrownBy(
            () ->
                fetch(
                    URI.create("https://127.0.0.1:1/file"),
                    Map.of("HTTPS_PROXY", "http://me:p%40ss@" + proxy)))
        .hasMessageContainingAll("proxy " + proxy, "403");
    var request = server.takeRequest();
    assertThat(request.getRequestLine()).startsWith("CONNECT 127.0.0.1:1 ");
    assertThat(request.getHeaders().get("Proxy-Authorization"))
        .isEqualTo(Credentials.basic("me", "p@ss"));
  }

  @Test
  void aRedirectFromAnExemptHostGoesThroughTheProxy() throws Exception {
    String elsewhere = "http://127.0.0.2:1/file";
    server.enqueue(new MockResponse.Builder().code(302).addHeader("Location", elsewhere).build());
    answer(200, BODY);
    String own = "127.0.0.1:" + server.getPort();

    assertThat(
            fetch(
                URI.create("http://" + own + "/file"),
                Map.of("http_proxy", own, "no_proxy", "127.0.0.1/32")))
        .isEqualTo(BODY);
    assertThat(List.of(server.takeRequest().getTarget(), server.takeRequest().getTarget()))
        .containsExactly("/file", elsewhere);
  }

  @ParameterizedTest
  @ValueSource(strings = {"file://folder/file", "file:///file?query", "http://:80/file"})
  void anAddressThatLeadsNowhereGetsTheRightForm(String address) {
    assertThatThrownBy(() -> fetch(URI.create(address), Map.of()))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("file:///FOLDER");
  }

  @Test
  void namesADeadProxyWithoutItsPasswordAndHonoursExemptions() throws IOException {
    URI address = server.url("/file").uri();
    String proxy = "http://me:secret@127.0.0.1:1";
    answer(200, BODY);

    assertThatThrownBy(() -> fetch(address, Map.of("http_proxy", proxy)))
        .hasMessageContaining("proxy 127.0.0.1:1")
        .hasMessageNotContaining("secret");
    assertThat(
            fetch(
                address,
                Map.of("http_proxy", proxy, "NO_PROXY", "a.example, " + address.getHost())))
        .isEqualTo(BODY);
  }
}
