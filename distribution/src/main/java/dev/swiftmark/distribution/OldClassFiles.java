package dev.swiftmark.distribution;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/**
 * Some libraries are compiled for Java 5, whose class files have no stack maps. Java verifies those
 * again at every start, and cannot link them ahead of time. This adds the maps, and changes no
 * code.
 */
final class OldClassFiles {
  /** The libraries of that age that commands load. */
  private static final List<String> PACKAGES = List.of("picocli", "org/apache/commons/math3");

  private OldClassFiles() {}

  static void renewIn(FileSystem jar) throws IOException {
    for (String folder : PACKAGES) {
      try (Stream<Path> files = Files.walk(jar.getPath(folder))) {
        for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList())
          Files.write(file, renewed(Files.readAllBytes(file)));
      }
    }
  }

  private static byte[] renewed(byte[] classFile) {
    var writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    var newVersion =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public void visit(
              int version, int access, String name, String type, String parent, String[] others) {
            super.visit(Math.max(version, Opcodes.V1_8), access, name, type, parent, others);
          }
        };
    new ClassReader(classFile).accept(newVersion, 0);
    return writer.toByteArray();
  }
}
