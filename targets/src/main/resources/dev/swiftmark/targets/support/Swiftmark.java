import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.jar.JarFile;

/** Loads the Swift library, runs the host's main, and gives it benchmark blocks. */
public final class Swiftmark {
  private Swiftmark() {}

  /** Measures the cost of one call of the body. */
  public static void benchmark(String name, Runnable body) {
    // JNI's own encoding of a string is not UTF-8, and would garble and lengthen some names.
    if (!enter((name + "\0").getBytes(StandardCharsets.UTF_8))) return;
    for (int size; (size = nextBatch()) > 0; ) repeat(body, size);
  }

  private static void repeat(Runnable body, int times) {
    while (times-- > 0) body.run();
  }

  public static void main(String[] arguments) throws Throwable {
    System.load(arguments[0]);
    Method main = hostClass().getMethod("main", String[].class);
    main.setAccessible(true);
    // Also when the host calls System.exit. A failure shows in the exit status.
    Runtime.getRuntime().addShutdownHook(new Thread(Swiftmark::end));
    try {
      main.invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
    } catch (InvocationTargetException failure) {
      throw failure.getCause();
    }
  }

  private static Class<?> hostClass() throws Exception {
    try (JarFile jar = new JarFile(System.getProperty("java.class.path"))) {
      return Class.forName(jar.getManifest().getMainAttributes().getValue("Host-Class"));
    }
  }

  private static native boolean enter(byte[] name);

  private static native int nextBatch();

  private static native void end();
}
