package dev.swiftmark.harness;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.swiftmark");

  @Test
  void aStageKnowsNothingOfLaterOnes() {
    List<String> stages =
        List.of(
            "toolchains",
            "targets",
            "harness.toml",
            "harness.git",
            "harness.series",
            "harness.sources",
            "harness.plan",
            "harness.build",
            "harness.results",
            "harness.compare",
            "harness.baseline",
            "harness.claims",
            "harness.settings",
            "harness.measure",
            "harness.explain",
            "harness.inspect",
            "harness.report",
            "harness.dashboard",
            "harness.jobs",
            "harness.cli");
    for (int i = 1; i < stages.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(stages.subList(0, i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(stages.subList(i, i + 1)))
          .check(PRODUCT);
    }
    slices().matching("dev.swiftmark.harness.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void onlyTheCommandLineKnowsItsParser() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..harness.cli")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(PRODUCT);
  }

  @Test
  void thereIsOneReaderOfToml() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..harness.toml")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.tomlj..")
        .check(PRODUCT);
  }

  @Test
  void everyCommandGoesThroughAHost() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..toolchains.host")
        .should()
        .dependOnClassesThat()
        .areAssignableTo(ProcessBuilder.class)
        .check(PRODUCT);
  }

  private static String[] packages(List<String> stages) {
    return stages.stream().map(stage -> "dev.swiftmark." + stage + "..").toArray(String[]::new);
  }
}
