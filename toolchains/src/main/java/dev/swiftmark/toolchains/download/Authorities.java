package dev.swiftmark.toolchains.download;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.swiftmark.toolchains.base.Environment;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/**
 * The certificate authorities that downloads trust: Java's own, and this machine's. The Java that
 * ships with swiftmark knows nothing of an authority that a company has added to the machine.
 */
final class Authorities {
  private static final String VARIABLE = "SSL_CERT_FILE";

  /** Debian's, Red Hat's, SUSE's and that of macOS. */
  private static final List<String> SYSTEM_FILES =
      List.of(
          "/etc/ssl/certs/ca-certificates.crt",
          "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/ca-bundle.pem",
          "/etc/ssl/cert.pem");

  private Authorities() {}

  static OkHttpClient.Builder trustedBy(OkHttpClient.Builder client) {
    // Whoever names a store to Java has chosen exactly what to trust.
    if (System.getProperty("javax.net.ssl.trustStore") != null) return client;
    try {
      List<Certificate> all = new ArrayList<>(List.of(managerOf(null).getAcceptedIssuers()));
      file().ifPresent(file -> all.addAll(read(file)));
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (int index = 0; index < all.size(); index++)
        store.setCertificateEntry(Integer.toString(index), all.get(index));
      X509TrustManager manager = managerOf(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, new TrustManager[] {manager}, null);
      return client.sslSocketFactory(context.getSocketFactory(), manager);
    } catch (GeneralSecurityException | IOException failure) {
      throw new IllegalStateException("This Java cannot set up TLS.", failure);
    }
  }

  /** Returns what to do about a server's certificate that was refused. */
  static String remedy() {
    return Environment.get(VARIABLE)
        .filter(file -> read(Path.of(file)).isEmpty())
        .map(
            file ->
                "%s must name a file of PEM certificates, and %s is none."
                    .formatted(VARIABLE, file))
        .orElse(
            "If your network has a certificate authority of its own, name its PEM file in "
                + VARIABLE
                + ".");
  }

  private static Optional<Path> file() {
    return Environment.get(VARIABLE)
        .map(Path::of)
        .or(() -> SYSTEM_FILES.stream().map(Path::of).filter(Files::isReadable).findFirst());
  }

  /** One certificate that Java cannot read must not cost the others. */
  private static List<Certificate> read(Path file) {
    try {
      return Stream.of(Files.readString(file, ISO_8859_1).split("(?=-----BEGIN CERT)", -1))
          .flatMap(block -> parse(block).stream())
          .toList();
    } catch (IOException unreadable) {
      // It matters only once a server is refused, and the remedy then names it.
      return List.of();
    }
  }

  private static Optional<Certificate> parse(String block) {
    try {
      return Optional.of(
          CertificateFactory.getInstance("X.509")
              .generateCertificate(new ByteArrayInputStream(block.getBytes(ISO_8859_1))));
    } catch (CertificateException noCertificate) {
      return Optional.empty();
    }
  }

  /** Without a store, it trusts Java's own authorities. */
  private static X509TrustManager managerOf(@Nullable KeyStore store)
      throws GeneralSecurityException {
    var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    return (X509TrustManager) factory.getTrustManagers()[0];
  }
}
