package dev.swiftmark.toolchains.download;

import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;

/** Vouches for a download, which it sees as the bytes arrive. */
public interface Check {
  void update(byte[] bytes, int offset, int length);

  /** Throws a {@link UserError} unless the bytes were the right ones. */
  void verify(String name) throws IOException;

  static Check hash(String algorithm, String expected) {
    MessageDigest digest = DigestUtils.getDigest(algorithm);
    return new Check() {
      @Override
      public void update(byte[] bytes, int offset, int length) {
        digest.update(bytes, offset, length);
      }

      @Override
      public void verify(String name) {
        String actual = HexFormat.of().formatHex(digest.digest());
        if (actual.equalsIgnoreCase(expected)) return;
        throw new UserError(
            "The download of %s has the %s %s, but the index promises %s: it is cut short, damaged or another file. Nothing was installed. Try again, or use another mirror."
                .formatted(name, algorithm, actual, expected));
      }
    };
  }
}
