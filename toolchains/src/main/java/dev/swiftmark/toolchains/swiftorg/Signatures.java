package dev.swiftmark.toolchains.swiftorg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.toolchains.base.Environment;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.download.Check;
import dev.swiftmark.toolchains.download.Downloads;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPObjectFactory;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPPublicKeyRing;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureList;
import org.bouncycastle.openpgp.PGPUtil;
import org.bouncycastle.openpgp.operator.bc.BcKeyFingerprintCalculator;
import org.bouncycastle.openpgp.operator.jcajce.JcaPGPContentVerifierBuilderProvider;

/**
 * Checks OpenPGP signatures. A key file only supplies the keys: their pinned fingerprints are what
 * is trusted. Expiry is ignored, since swift.org renews its keys after they have lapsed.
 */
record Signatures(Downloads downloads, URI keyFile, Set<String> trusted) {
  static final String VARIABLE = "SWIFTMARK_SWIFT_ORG_FINGERPRINTS";

  /** For 6.x releases, snapshots and 5.x releases. */
  static final Set<String> SWIFT_ORG =
      Set.of(
          "52BB7E3DE28A71BE22EC05FFEF80A866B47A981F",
          "E813C892820A6FA13755B268F167DF1ACF9CE069",
          "A62AE125BBBFBB96A6E042EC925CC1CCED3D1561");

  static Signatures of(Site site, Downloads downloads) {
    Set<String> trusted = new HashSet<>(SWIFT_ORG);
    // With the spaces that gpg prints, or with spaces between them.
    String added = Environment.get(VARIABLE).orElse("").replaceAll("0x|[\\s,]", "");
    if (!added.matches("(\\p{XDigit}{40})*"))
      throw new UserError(
          VARIABLE + " must hold whole fingerprints, of 40 hexadecimal digits each.");
    for (int start = 0; start < added.length(); start += 40)
      trusted.add(added.substring(start, start + 40).toUpperCase(Locale.ROOT));
    return new Signatures(downloads, site.pages().resolve("keys/all-keys.asc"), trusted);
  }

  Signatures withKeyFile(URI other) {
    return new Signatures(downloads, other, trusted);
  }

  /** Refuses before the download begins, unless a trusted key made the signature beside it. */
  Check checkFor(URI file) throws IOException {
    PGPSignature signature = signatureAt(URI.create(file + ".sig"));
    try {
      // The JDK's digests use the processor's own instructions.
      signature.init(new JcaPGPContentVerifierBuilderProvider(), keyOf(signature));
    } catch (PGPException unusable) {
      throw new UserError("The signature cannot be checked: " + unusable.getMessage() + ".");
    }
    return new Check() {
      @Override
      public void update(byte[] bytes, int offset, int length) {
        signature.update(bytes, offset, length);
      }

      @Override
      public void verify(String name) {
        try {
          if (signature.verify()) return;
        } catch (PGPException malformed) {
          // No better than a wrong one.
        }
        throw new UserError(
            "The signature of %s is bad: the file is cut short, damaged or not the one that was signed. Nothing was installed. Try again, or use another mirror."
                .formatted(name));
      }
    };
  }

  private PGPSignature signatureAt(URI address) throws IOException {
    return packets(downloads.document(address)).stream()
        .flatMap(
            each ->
                each instanceof PGPSignatureList list
                    ? StreamSupport.stream(list.spliterator(), false)
                    : null)
        .filter(each -> each.getSignatureType() == PGPSignature.BINARY_DOCUMENT)
        .filter(each -> each.getHashAlgorithm() != HashAlgorithmTags.MD5)
        .findFirst()
        .orElseThrow(() -> Catalog.unreadable(address, "is no OpenPGP signature of a file"));
  }

  private PGPPublicKey keyOf(PGPSignature signature) throws IOException {
    String id = "%016X".formatted(signature.getKeyID());
    // A renewed key occurs several times.
    List<PGPPublicKey> copies =
        keys().stream().filter(key -> key.getKeyID() == signature.getKeyID()).toList();
    if (copies.isEmpty()) {
      throw new UserError(
          "It is signed with the key %s, which %s lacks. Refresh that file from swift.org."
              .formatted(id, Site.shown(keyFile)));
    }
    if (copies.stream().anyMatch(PGPPublicKey::hasRevocation))
      throw new UserError(
          "It is signed with the key " + id + ", which is revoked. Choose another.");
    return copies.stream()
        .filter(key -> trusted.contains(fingerprint(key)))
        .findFirst()
        .orElseThrow(
            () ->
                new UserError(
                    "It is signed with the key %s, which is not one of swift.org's that swiftmark knows. Upgrade swiftmark, or if you trust that key, add its fingerprint to %s."
                        .formatted(fingerprint(copies.get(0)), VARIABLE)));
  }

  List<PGPPublicKey> keys() throws IOException {
    List<PGPPublicKey> keys = new ArrayList<>();
    String text = new String(downloads.document(keyFile), UTF_8);
    for (String block : text.split("(?=-----BEGIN PGP)", -1)) {
      for (Object packet : packets(block.getBytes(UTF_8)))
        if (packet instanceof PGPPublicKeyRing ring) ring.forEach(keys::add);
    }
    if (keys.isEmpty()) throw Catalog.unreadable(keyFile, "holds no OpenPGP key");
    return keys;
  }

  static String fingerprint(PGPPublicKey key) {
    return HexFormat.of().withUpperCase().formatHex(key.getFingerprint());
  }

  /** The OpenPGP packets in the bytes, up to the first that cannot be read. */
  private static List<Object> packets(byte[] bytes) {
    List<Object> packets = new ArrayList<>();
    try (InputStream decoded = PGPUtil.getDecoderStream(new ByteArrayInputStream(bytes))) {
      new PGPObjectFactory(decoded, new BcKeyFingerprintCalculator()).forEach(packets::add);
    } catch (IOException | RuntimeException notOpenPgp) {
      // The caller names what it misses.
    }
    return packets;
  }
}
