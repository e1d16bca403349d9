package dev.swiftmark.toolchains.swiftorg;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.bcpg.ArmoredOutputStream;
import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.bcpg.PublicKeyAlgorithmTags;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPKeyPair;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureGenerator;
import org.bouncycastle.openpgp.PGPSignatureSubpacketGenerator;
import org.bouncycastle.openpgp.operator.jcajce.JcaPGPContentSignerBuilder;
import org.bouncycastle.openpgp.operator.jcajce.JcaPGPKeyPair;

/** The same key at every run. It expired a day after it was made, in 2020. */
record SigningKey(PGPKeyPair pair) {
  private static final int RSA = PublicKeyAlgorithmTags.RSA_GENERAL;
  private static final Date MADE = Date.from(Instant.parse("2020-01-01T00:00:00Z"));

  static SigningKey create() throws GeneralSecurityException, PGPException {
    SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
    random.setSeed(1);
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(1024, random);
    return new SigningKey(new JcaPGPKeyPair(4, RSA, generator.generateKeyPair(), MADE));
  }

  PGPPublicKey expired() throws PGPException {
    PGPPublicKey key = pair.getPublicKey();
    return PGPPublicKey.addCertification(
        key,
        "Test",
        signer(PGPSignature.POSITIVE_CERTIFICATION).generateCertification("Test", key));
  }

  PGPPublicKey revoked() throws PGPException {
    return PGPPublicKey.addCertification(
        expired(), signer(PGPSignature.KEY_REVOCATION).generateCertification(pair.getPublicKey()));
  }

  byte[] sign(byte[] file) throws IOException, PGPException {
    PGPSignatureGenerator signer = signer(PGPSignature.BINARY_DOCUMENT);
    signer.update(file);
    return signer.generate().getEncoded();
  }

  private PGPSignatureGenerator signer(int kind) throws PGPException {
    var signer =
        new PGPSignatureGenerator(
            new JcaPGPContentSignerBuilder(RSA, HashAlgorithmTags.SHA256), pair.getPublicKey());
    signer.init(kind, pair.getPrivateKey());
    var facts = new PGPSignatureSubpacketGenerator();
    facts.setSignatureCreationTime(false, MADE);
    facts.setKeyExpirationTime(false, 86_400);
    signer.setHashedSubpackets(facts.generate());
    return signer;
  }

  /** A block for each, as in swift.org's file. */
  static byte[] armoured(byte[]... keys) throws IOException {
    var file = new ByteArrayOutputStream();
    for (byte[] key : keys) {
      try (var block = new ArmoredOutputStream(file)) {
        block.write(key);
      }
    }
    return file.toByteArray();
  }
}
