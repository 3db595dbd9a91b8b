package io.delayq.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static io.delayq.architecture.Modules.CLASSES;
import static io.delayq.architecture.Modules.in;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
  private static final String DOMAIN = "delayq-domain";
  private static final String JOOQ = "delayq-jooq";
  private static final String SQL = "delayq-store-sql";
  private static final String REDIS = "delayq-store-redis";
  private static final String CONTRACT = "delayq-store-contract";
  private static final String API = "delayq-api";
  private static final String HTTP = "delayq-http";
  private static final String DELIVERY = "delayq-delivery";
  private static final String CLI = "delayq-cli";
  private static final String STARTER = "delayq-spring-boot-starter";
  private static final String APP = "delayq-app";

  private static final DescribedPredicate<JavaClass> THE_DOMAIN = in(List.of(DOMAIN));

  /** The arrows: which other modules a module may use. */
  private static List<String> allowedFor(String module) {
    return switch (module) {
      case DOMAIN, JOOQ -> List.of();
      case SQL -> List.of(DOMAIN, JOOQ);
      case REDIS, CONTRACT, API, DELIVERY -> List.of(DOMAIN);
      case HTTP -> List.of(DOMAIN, API);
      case CLI -> List.of(DOMAIN);
      case STARTER ->
          Modules.names().stream()
              .filter(other -> !List.of(HTTP, CLI, APP, CONTRACT).contains(other))
              .toList();
      case "delayq-store-postgres",
          "delayq-store-mysql",
          "delayq-store-oracle",
          "delayq-store-sqlite" ->
          List.of(DOMAIN, SQL, JOOQ);
      default -> throw new AssertionError(module + " has no place in the design yet");
    };
  }

  @ParameterizedTest
  @MethodSource("librariesWithCode")
  void aModuleUsesOnlyTheModulesBelowIt(String module) {
    noClasses()
        .that(in(List.of(module)))
        .should()
        .dependOnClassesThat(in(forbiddenFor(module)))
        .check(CLASSES);
  }

  @ParameterizedTest
  @MethodSource("libraries")
  void aModuleDeclaresOnlyTheModulesBelowIt(String module) {
    assertThat(Modules.declaredBy(module))
        .filteredOn(artifact -> artifact.startsWith("delayq-"))
        .isSubsetOf(allowedFor(module));
  }

  @Test
  void theDomainBringsNoLibraryWithIt() {
    assertThat(Modules.declaredBy(DOMAIN)).isEmpty();
  }

  @Test
  void theDomainUsesTheJdkAlone() {
    classes()
        .that(THE_DOMAIN)
        .should()
        .onlyDependOnClassesThat(THE_DOMAIN.or(theJdk()).or(resideInAPackage("org.jspecify..")))
        .check(CLASSES);
  }

  @Test
  void theDomainTouchesNoDatabaseNetworkFileOrProcess() {
    DescribedPredicate<JavaClass> io =
        resideInAnyPackage(
                "java.sql..",
                "javax.sql..",
                "java.net..",
                "javax.net..",
                "com.sun.net..",
                "java.rmi..",
                "javax.naming..",
                "java.nio.channels..",
                "java.nio.file..")
            .or(nameMatching("java\\.io\\.(File.*|RandomAccessFile|Console)"))
            .or(nameMatching("java\\.lang\\.Process(Builder.*)?"));
    // A caller's connection passes through the domain to the store, and is not used on the way.
    var onlyText =
        nameMatching(
            "java\\.net\\.(IDN|URI|URISyntaxException|URLDecoder|URLEncoder)|java\\.sql\\.(Connection|SQLException)");
    noClasses()
        .that(THE_DOMAIN)
        .should()
        .accessClassesThat()
        .areAssignableTo(java.sql.Connection.class)
        .check(CLASSES);

    noClasses().that(THE_DOMAIN).should().dependOnClassesThat(io.and(not(onlyText))).check(CLASSES);
  }

  @Test
  void theDomainLeavesTheConsoleAlone() {
    noClasses().that(THE_DOMAIN).should(ACCESS_STANDARD_STREAMS).check(CLASSES);
  }

  @Test
  void aStoreNeedsNoHttpStackAndNoWiring() {
    noClasses()
        .that(not(in(List.of(HTTP, DELIVERY, CLI, APP))))
        .and()
        .doNotHaveSimpleName("VertxDeliveries")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("io.vertx..", "io.netty..", "dagger..", "picocli.."))
        .check(CLASSES);
  }

  @Test
  void theCommandsThatCallAServerNeedNoneOfItsLibraries() {
    noClasses()
        .that(in(List.of(CLI)))
        .should()
        .dependOnClassesThat(resideInAnyPackage("io.vertx..", "io.netty..", "dagger.."))
        .check(CLASSES);
  }

  @Test
  void onlyTheStarterKnowsSpring() {
    noClasses()
        .that(not(in(List.of(STARTER))))
        .should()
        .dependOnClassesThat(resideInAPackage("org.springframework.."))
        .check(CLASSES);
  }

  @Test
  void theApiKnowsNoServer() {
    assertThat(Modules.declaredBy(API)).noneMatch(artifact -> artifact.matches("(vertx|netty).*"));
    noClasses()
        .that(in(List.of(API)))
        .should()
        .dependOnClassesThat(resideInAnyPackage("io.vertx..", "io.netty.."))
        .check(CLASSES);
  }

  @Test
  void theApisPackagesFormNoCycle() {
    slices().matching("io.delayq.api.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void onlyVertxInternalsReachesBelowThePublicApiOfVertx() {
    noClasses()
        .that()
        .doNotHaveSimpleName("VertxInternals")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("io.vertx..impl..", "io.vertx..internal..", "io.netty..internal.."))
        .check(CLASSES);
  }

  /** Every module but the application, which may use them all. */
  static Stream<String> libraries() {
    return Modules.names().stream().filter(module -> !module.equals(APP));
  }

  static Stream<String> librariesWithCode() {
    return libraries().filter(Modules::hasCode);
  }

  private static List<String> forbiddenFor(String module) {
    return Modules.names().stream()
        .filter(other -> !other.equals(module) && !allowedFor(module).contains(other))
        .toList();
  }

  private static DescribedPredicate<JavaClass> theJdk() {
    Set<String> packages =
        ModuleLayer.boot().modules().stream()
            .flatMap(module -> module.getPackages().stream())
            .collect(Collectors.toSet());
    return describe("in the JDK", type -> packages.contains(type.getPackageName()));
  }
}
