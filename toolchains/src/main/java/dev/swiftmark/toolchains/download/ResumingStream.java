package dev.swiftmark.toolchains.download;

import dev.swiftmark.toolchains.base.BulkStream;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.base.UserError;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.security.cert.CertificateException;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** The bytes at an address. When the connection drops, it goes on from where it was. */
final class ResumingStream extends BulkStream {
  static final long UNKNOWN = -1;

  private static final int TRIES = 4;

  private final OkHttpClient client;
  private final HttpUrl address;
  private final String route;
  private long size;
  private @Nullable InputStream body;
  private long position;

  ResumingStream(OkHttpClient client, Proxies proxies, HttpUrl address, long size) {
    Optional<HttpUrl> proxy = proxies.proxyFor(address);
    this.client = client;
    this.address = address;
    this.size = size;
    // Host and port alone: the rest of either address can hold a password.
    this.route =
        address.host()
            + proxy.map(via -> " through the proxy " + via.host() + ":" + via.port()).orElse("");
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (position == size) return -1;
    return retrying(
        connected -> {
          int count =
              connected.read(
                  buffer,
                  offset,
                  size == UNKNOWN ? length : (int) Math.min(length, size - position));
          if (count < 0 && position < size)
            throw new EOFException("it ended after " + position + " of " + size + " bytes");
          position += Math.max(0, count);
          return count;
        });
  }

  /** {@link #UNKNOWN} if the server does not say. */
  long size() throws IOException {
    return retrying(connected -> size);
  }

  private <T> T retrying(IOFunction<InputStream, T> work) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        if (body == null) body = connect();
        return work.apply(body);
      } catch (IOException failure) {
        close();
        if (failure.getCause() instanceof CertificateException)
          throw new UserError(
              failed(
                  "its certificate is not trusted (%s)"
                      .formatted(ExceptionUtils.getRootCause(failure).getMessage()),
                  Authorities.remedy()));
        String cut =
            position > 0 && !(failure instanceof EOFException)
                ? "it was cut off after " + position + " bytes: "
                : "";
        if (attempt == TRIES) throw new UserError(failed(cut + UserError.describe(failure)));
        Threads.sleep(100L << attempt);
      }
    }
  }

  private InputStream connect() throws IOException {
    Request.Builder request =
        new Request.Builder().url(address).header("Accept-Encoding", "identity");
    if (position > 0) request.header("Range", "bytes=" + position + "-");
    if (!address.username().isEmpty())
      request.header("Authorization", Proxies.credentials(address));
    Response response = client.newCall(request.build()).execute();
    body = response.body().byteStream();
    String answer = "the server answered " + response.code();
    if (!response.isSuccessful()) close();
    if (response.code() >= 500 || response.code() == 429) throw new IOException(answer);
    // S3 answers 403 for a file that it lacks.
    if (response.code() == 404 || response.code() == 403)
      throw new NotPublished(failed(answer + ", so it is not to be had there"));
    if (!response.isSuccessful()) throw new UserError(failed(answer));
    if (size == UNKNOWN && response.code() == 200) size = response.body().contentLength();
    // A server may ignore the range and send everything again.
    if (response.code() != 206) body.skipNBytes(position);
    return body;
  }

  private String failed(String cause) {
    return failed(cause, "Check the network and try again.");
  }

  private String failed(String cause, String remedy) {
    return "Cannot download %s from %s: %s. %s"
        .formatted(address.pathSegments().get(address.pathSize() - 1), route, cause, remedy);
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(body);
    body = null;
  }
}
