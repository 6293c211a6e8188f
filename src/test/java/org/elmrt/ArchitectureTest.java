package org.elmrt;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> LAYERS = List.of(
            "kernel", "model", "learn", "store", "control", "api", "wire", "link", "loop", "monitor", "offline", "cli");
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.elmrt");

    @Test
    void aPackageImportsOnlyFromThoseAboveIt() {
        for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
            String[] below = LAYERS.subList(layer + 1, LAYERS.size()).stream()
                    .map(name -> "org.elmrt." + name + "..")
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage("org.elmrt." + LAYERS.get(layer) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(below)
                    .allowEmptyShould(true)
                    .check(PRODUCT);
        }
    }

    @Test
    void eachNumericLibraryHasOneUser() {
        onlyUser("org.elmrt.kernel", "jdk.incubator.vector..");
        onlyUser("org.elmrt.offline.linalg", "org.la4j..");
    }

    private static void onlyUser(String user, String library) {
        noClasses()
                .that()
                .resideOutsideOfPackage(user)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(PRODUCT);
    }
}
