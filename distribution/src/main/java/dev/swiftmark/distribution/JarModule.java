package dev.swiftmark.distribution;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.harness.cli.Main;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.lang3.ClassUtils;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes one module of swiftmark's jar. Java checks an archive of classes against a jar's path and
 * date, but asks neither of a module that is linked into the runtime, so that one can be moved.
 */
final class JarModule {
  static final String NAME = "dev.swiftmark";

  private static final String SERVICES = "META-INF/services/";

  /** These are all that the standalone archive has of the JDK, with what they require. */
  static final List<String> JDK_MODULES =
      Stream.of(
              "java.base",
              "java.logging",
              "java.management",
              "java.naming",
              "java.sql",
              "jdk.crypto.ec",
              "jdk.httpserver",
              "jdk.net",
              "jdk.unsupported",
              "jdk.zipfs")
          // Newer JDKs have the elliptic curves in java.base, and will drop their module.
          .filter(name -> !name.equals("jdk.crypto.ec") || Runtime.version().feature() < 22)
          .toList();

  private JarModule() {}

  static void write(Path jar, String version, Path moduleJar) throws IOException {
    Files.copy(jar, moduleJar);
    try (FileSystem copy = FileSystems.newFileSystem(moduleJar)) {
      Files.write(copy.getPath("module-info.class"), descriptor(jar, version));
      OldClassFiles.renewIn(copy);
    }
  }

  private static byte[] descriptor(Path jar, String version) throws IOException {
    var writer = new ClassWriter(0);
    writer.visit(Opcodes.V17, Opcodes.ACC_MODULE, "module-info", null, null, null);
    ModuleVisitor module = writer.visitModule(NAME, Opcodes.ACC_OPEN, version);
    module.visitMainClass(Type.getInternalName(Main.class));
    for (String required : JDK_MODULES) module.visitRequire(required, 0, null);
    // On the class path, services need no declaring. In a module both of their ends do.
    Set<String> used = new TreeSet<>();
    try (var zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        String name = entry.getName();
        if (name.endsWith(".class")) used.addAll(servicesLoadedBy(read(zip, entry)));
        if (!name.startsWith(SERVICES)) continue;
        String service = name.substring(SERVICES.length()).replace('.', '/');
        if (zip.getEntry(service + ".class") != null)
          module.visitProvide(service, providersIn(new String(read(zip, entry), UTF_8)));
      }
      used.removeIf(type -> zip.getEntry(type + ".class") == null && !isInJavaBase(type));
    }
    used.forEach(module::visitUse);
    module.visitEnd();
    writer.visitEnd();
    return writer.toByteArray();
  }

  private static byte[] read(ZipFile zip, ZipEntry entry) throws IOException {
    try (InputStream bytes = zip.getInputStream(entry)) {
      return bytes.readAllBytes();
    }
  }

  private static boolean isInJavaBase(String type) {
    return Object.class.getModule().isExported(ClassUtils.getPackageName(type.replace('/', '.')));
  }

  private static String[] providersIn(String list) {
    return list.lines()
        .map(line -> line.replaceFirst("#.*", "").strip().replace('.', '/'))
        .filter(provider -> !provider.isEmpty())
        .distinct()
        .toArray(String[]::new);
  }

  /** Takes each class literal of a class that loads services, since one too many does no harm. */
  private static Set<String> servicesLoadedBy(byte[] classFile) {
    Set<String> literals = new TreeSet<>();
    if (!new String(classFile, ISO_8859_1).contains("ServiceLoader")) return literals;
    var code =
        new MethodVisitor(Opcodes.ASM9) {
          @Override
          public void visitLdcInsn(Object constant) {
            if (constant instanceof Type type && type.getSort() == Type.OBJECT)
              literals.add(type.getInternalName());
          }
        };
    var methods =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return code;
          }
        };
    new ClassReader(classFile).accept(methods, ClassReader.SKIP_DEBUG);
    return literals;
  }
}
