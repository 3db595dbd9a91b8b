package io.delayq;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delayq.handler.Outcome;
import io.delayq.input.InvalidInputException;
import io.delayq.job.Debounce;
import io.delayq.job.NewJob;
import io.delayq.job.Window;
import io.delayq.schedule.Schedule;
import io.delayq.testing.TestKit;
import io.delayq.topic.TopicSettings;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What these fields refuse, and what needs months or thousands of jobs to show. */
class TimingAndFollowersTest {
  private static final NewJob JOB = NewJob.on("t");
  private static final NewJob DEBOUNCED =
      JOB.id("a").after(ofSeconds(10)).debounce(Debounce.untilQuiet());

  private final TestKit kit = new TestKit();
  private final List<Instant> starts = new ArrayList<>();
  private final DelayQ delayq = kit.builder().handle("t", 9, job -> starts.add(kit.now())).start();

  private static Arguments refusal(String words, Consumer<DelayQ> call) {
    return Arguments.of(words, call);
  }

  static Stream<Arguments> refusals() {
    NewJob large = JOB.body(new byte[40_000]);
    NewJob tenDeep = Stream.iterate(JOB, JOB::then).skip(10).findFirst().orElseThrow();
    return Stream.of(
        refusal(
            "debounce needs an id",
            q -> q.enqueue(JOB.after(ofSeconds(1)).debounce(Debounce.untilQuiet()))),
        refusal("debounce needs a delay", q -> q.enqueue(DEBOUNCED.after(Duration.ZERO))),
        refusal("debounce cannot go with runAt", q -> q.enqueue(DEBOUNCED.at(Instant.EPOCH))),
        refusal(
            "debounce.maxWait is 9s; it must be at least the delay, 10s",
            q -> q.enqueue(DEBOUNCED.debounce(Debounce.maxWait(ofSeconds(9))))),
        refusal("debounce cannot go with a replace", q -> q.replace(DEBOUNCED)),
        refusal(
            "jobs[1].debounce cannot go with the batch's then",
            q -> q.enqueueAll(List.of(JOB, DEBOUNCED), JOB)),
        refusal("jobs[0].id is also then.id", q -> q.enqueueAll(List.of(JOB.id("a")), JOB.id("a"))),
        refusal(
            "then.runAt cannot go with then",
            q -> q.enqueueAll(List.of(JOB), JOB.at(Instant.EPOCH))),
        refusal(
            "onDead.expiresAt cannot go with onDead",
            q -> q.enqueue(JOB.onDead(JOB.expiresAt(Instant.EPOCH)))),
        refusal("then.debounce cannot go with then", q -> q.enqueue(JOB.then(DEBOUNCED))),
        refusal("then starts a chain of more than 10", q -> q.enqueue(JOB.then(tenDeep))),
        refusal("then has 80", q -> q.enqueue(JOB.then(large.then(large)))),
        refusal(
            "onDead has 80",
            q -> q.topics().configure("t", topic -> topic.onDead(large.then(large)))),
        refusal(
            "onDead.then.id cannot be the same",
            q -> q.topics().configure("t", topic -> topic.onDead(JOB.then(JOB.id("a"))))),
        refusal(
            "job.then.id cannot be the same",
            q -> q.schedules().save(Schedule.every("s", ofDays(1), JOB.then(JOB.id("a"))))),
        refusal(
            "job.debounce cannot be the same",
            q ->
                q.schedules()
                    .save(Schedule.every("s", ofDays(1), JOB.debounce(Debounce.untilQuiet())))),
        refusal("wait is 1m1s; it must be", q -> q.await("t", "a", ofSeconds(61))),
        refusal("result has 4098 bytes; the limit is 4096", q -> Outcome.done("é".repeat(2049))));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("refusals")
  void whatMakesNoSenseIsRefusedByNameAndStoresNothing(String words, Consumer<DelayQ> call) {
    assertThatThrownBy(() -> call.accept(delayq))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith(words);
    assertThat(delayq.topics().list()).isEmpty();
  }

  @Test
  void aSpreadFillsItsTimeEvenly() {
    Instant start = kit.now();
    delayq.enqueueAll(
        IntStream.range(0, 1000).mapToObj(n -> JOB.id("user-" + n).spread(ofMinutes(10))).toList());

    kit.advance(ofMinutes(10));

    assertThat(
            starts.stream()
                .collect(
                    Collectors.groupingBy(
                        at -> Duration.between(start, at).toMinutes(), Collectors.counting()))
                .values())
        .hasSize(10)
        .allMatch(jobs -> jobs > 70 && jobs < 130);
  }

  @Test
  void aSpreadThatIsLongerThanItsWindowStaysInsideEvenOnTheDayThatLacksAnHour() {
    Window early =
        Window.in(ZoneId.of("Europe/Berlin"))
            .days("SUN")
            .from(LocalTime.of(1, 0))
            .to(LocalTime.of(4, 0));
    Instant friday = Instant.parse("2030-03-29T00:00:00Z");
    delayq.enqueueAll(
        IntStream.range(0, 200)
            .mapToObj(n -> JOB.id("user-" + n).at(friday).spread(ofHours(12)).window(early))
            .toList());

    kit.advance(Duration.between(kit.now(), friday.plus(ofDays(3))));

    assertThat(starts).hasSize(200).allMatch(early::contains);
    assertThat(starts.stream().distinct()).hasSizeGreaterThan(100);
  }

  @Test
  void aTopicsSettingsAreEqualIfTheirFollowersSayTheSame() {
    Supplier<NewJob> alarm = () -> NewJob.on("alarms").header("Authorization", "secret").then(JOB);
    TopicSettings stored =
        delayq.topics().configure("t", topic -> topic.onDead(alarm.get())).settings();

    assertThat(stored)
        .isEqualTo(TopicSettings.defaults().onDead(alarm.get()))
        .isNotEqualTo(TopicSettings.defaults().onDead(alarm.get().then(JOB.body("other"))))
        .asString()
        .doesNotContain("secret");
  }
}
