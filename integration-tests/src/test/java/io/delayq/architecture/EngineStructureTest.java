package io.delayq.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static io.delayq.architecture.Modules.CLASSES;
import static io.delayq.architecture.Modules.in;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import io.delayq.internal.loop.Retrier;
import io.delayq.internal.node.Node;
import io.delayq.internal.rules.PortableRow;
import io.delayq.internal.transition.Transitions;
import io.delayq.store.Rows;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** What docs/architecture.md says of the engine's packages. */
class EngineStructureTest {
  private static final DescribedPredicate<JavaClass> THE_DOMAIN = in(List.of("delayq-domain"));
  private static final JavaClasses DOMAIN = CLASSES.that(THE_DOMAIN);

  @Test
  void noPackagesOfTheDomainFormACycle() {
    slices().matching("io.(**)").should().beFreeOfCycles().check(DOMAIN);
  }

  @Test
  void theRulesKnowNoLoopAndCallNoStore() {
    noClasses()
        .that()
        .resideInAPackage("..internal.rules")
        .should()
        .dependOnClassesThat(resideInAPackage("..internal.loop").or(assignableTo(Rows.class)))
        .check(DOMAIN);
  }

  /**
   * Groups, intents, reruns, schedules, beacons, tokens, the audit, encryption and an import write
   * rows too, but change no job's state.
   */
  @Test
  void aJobChangesStateInTransitionsAlone() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Transitions.class)
        .and()
        .resideOutsideOfPackages(
            "..internal.group",
            "..internal.reserved",
            "..internal.debounce",
            "..internal.crypto",
            "..internal.audit",
            "..internal.token",
            "..internal.schedule",
            "..internal.settings",
            "..internal.transfer",
            "io.delayq.store",
            "io.delayq.testing")
        .should()
        .accessTargetWhere(
            describe(
                "writes a row",
                access ->
                    access.getTargetOwner().isAssignableTo(Rows.class)
                        && Set.of("insert", "update", "replace", "delete")
                            .contains(access.getName())))
        .check(DOMAIN);
  }

  @Test
  void noPartOfTheEngineBuildsAnother() {
    Set<JavaClass> parts =
        DOMAIN.get(Node.class).getConstructorCallsFromSelf().stream()
            .map(JavaAccess::getTargetOwner)
            .filter(THE_DOMAIN)
            .collect(Collectors.toSet());

    assertThat(parts).hasSizeGreaterThan(20);
    // A transfer or a rekey has no node, and PortableRow needs a lease only to work out its
    // release.
    noClasses()
        .that()
        .doNotBelongToAnyOf(Node.class, PortableRow.class, Retrier.class)
        .and()
        .resideOutsideOfPackages("..internal.transfer", "..internal.crypto")
        .should()
        .callConstructorWhere(
            describe(
                "builds another part",
                call ->
                    parts.contains(call.getTargetOwner())
                        && !call.getTargetOwner().equals(call.getOriginOwner())))
        .check(DOMAIN);
  }
}
