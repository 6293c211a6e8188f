package org.elmrt;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final int MOST_TYPES_PER_PACKAGE = 20;

    /** The manual shows these to Java programs, so they stay public and where they are. */
    private static final Set<String> DOCUMENTED = Set.of(
            "api.Elm",
            "api.ElmController",
            "api.ElmDetector",
            "api.ElmForecaster",
            "control.CommandLimits",
            "control.ControlSettings",
            "control.ControlStatus",
            "control.PidGains",
            "learn.Estimator",
            "learn.Status",
            "model.BadInputException",
            "model.Channel",
            "offline.data.ReadOptions",
            "offline.data.Table",
            "offline.train.Loss",
            "offline.train.Methods",
            "offline.train.Setting",
            "offline.train.Settings",
            "offline.train.Task",
            "offline.train.Trained",
            "offline.train.Trainer",
            "offline.train.TrainingSet",
            "offline.train.grown.JointGrowth",
            "store.ModelFile");

    /** Started by the JVM or by the service loader. */
    private static final Set<String> ENTRY_POINTS =
            Set.of("cli.Main", "cli.Manual", "offline.train.catalog.AllMethods");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.elmrt");

    @Test
    void aPackageImportsOnlyFromThoseBeforeItInTheManualsList() throws IOException {
        List<String> layers = Files.readAllLines(Path.of("docs/architecture.md")).stream()
                .filter(line -> line.matches("\\d\\. .*"))
                .flatMap(line -> Pattern.compile("`([a-z]+)`").matcher(line).results())
                .map(name -> name.group(1))
                .toList();
        assertThat(types().map(type -> packageAt(1, type))).hasSameElementsAs(layers);
        for (int layer = 0; layer < layers.size() - 1; layer++) {
            String[] below = layers.subList(layer + 1, layers.size()).stream()
                    .map(name -> "org.elmrt." + name + "..")
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage("org.elmrt." + layers.get(layer) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(below)
                    .check(PRODUCT);
        }
    }

    /** At each depth, a package counts together with all that lies deeper in it. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, Integer.MAX_VALUE})
    void noPackagesImportEachOther(int depth) {
        SliceAssignment byDepth = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                return type.getPackageName().startsWith("org.elmrt.")
                        ? SliceIdentifier.of(packageAt(depth, type))
                        : SliceIdentifier.ignore();
            }

            @Override
            public String getDescription() {
                return "packages to depth " + depth;
            }
        };
        slices().assignedFrom(byDepth).should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void everyPackageIsSmallAndSaysWhatItHolds() {
        assertThat(types().collect(groupingBy(JavaClass::getPackageName, counting())))
                .allSatisfy((name, count) -> {
                    assertThat(count).as(name).isLessThanOrEqualTo(MOST_TYPES_PER_PACKAGE);
                    assertThat(PRODUCT.contain(name + ".package-info")).as(name).isTrue();
                });
    }

    @Test
    void noTwoTypesShareAName() {
        assertThat(types().map(JavaClass::getSimpleName)).doesNotHaveDuplicates();
    }

    @Test
    void aTypeIsPublicOnlyWhereAnotherPackageNeedsIt() {
        assertThat(types().filter(ArchitectureTest::isPublic)
                        .filter(type -> !isNeededOutside(type))
                        .map(ArchitectureTest::shortName))
                .isEmpty();
    }

    @Test
    void theTypesThatTheManualShowsArePublic() {
        assertThat(types().filter(ArchitectureTest::isPublic).map(ArchitectureTest::shortName))
                .containsAll(DOCUMENTED);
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

    private static Stream<JavaClass> types() {
        return PRODUCT.stream()
                .filter(type -> !type.getName().contains("$") && !type.getName().endsWith("package-info"));
    }

    /** Another package imports it, or it shows in the public face of another public type. */
    private static boolean isNeededOutside(JavaClass type) {
        return DOCUMENTED.contains(shortName(type))
                || ENTRY_POINTS.contains(shortName(type))
                || type.getPackageName().equals("org.elmrt.offline.search") // The manual offers all of it.
                || Sources.ALL.stream().anyMatch(source -> source.contains("import " + type.getName() + ";"))
                || Sources.ALL.stream().anyMatch(source -> source.contains(type.getName() + "."))
                || types().anyMatch(other -> !other.equals(type) && isPublic(other) && exposes(other, type));
    }

    private static boolean exposes(JavaClass owner, JavaClass type) {
        return owner.getAllRawSuperclasses().contains(type)
                || owner.getMembers().stream()
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .anyMatch(member -> member.getAllInvolvedRawTypes().contains(type));
    }

    private static boolean isPublic(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC);
    }

    private static String shortName(JavaClass type) {
        return type.getName().substring("org.elmrt.".length());
    }

    private static String packageAt(int depth, JavaClass type) {
        String[] parts = type.getPackageName().substring("org.elmrt.".length()).split("\\.", -1);
        return String.join(".", Arrays.copyOf(parts, Math.min(depth, parts.length)));
    }

    /** Imports are read from the source, since a class file keeps no trace of an inlined constant. */
    private static final class Sources {
        static final List<String> ALL = read();

        private static List<String> read() {
            try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
                List<String> sources = new ArrayList<>();
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    sources.add(Files.readString(file));
                }
                return sources;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
