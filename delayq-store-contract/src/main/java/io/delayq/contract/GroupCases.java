package io.delayq.contract;

import io.delayq.DelayQ;
import io.delayq.group.GroupSettings;
import io.delayq.job.Job;
import io.delayq.job.NewJob;
import io.delayq.topic.GroupRules;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** What the cases about groups work with. A job's id starts with the name of its group. */
abstract class GroupCases extends NodeCases {
  static final GroupRules ORDERED = GroupRules.none().ordered(true);

  final HeldJobs held = new HeldJobs();
  final List<String> ran = new ArrayList<>();

  GroupCases(StoreContract contract) {
    super(contract);
  }

  @BeforeEach
  void needsPlacesBeyondTime() {
    assumeLines();
  }

  /** A job whose id is such as {@code acme-1}. */
  static NewJob grouped(String id) {
    return job(id).group(id.substring(0, id.indexOf('-')));
  }

  /** Their ids sort the other way round, so that an order by id would show. */
  static List<NewJob> backlog(String group, int count) {
    return IntStream.range(0, count)
        .mapToObj(n -> grouped("%s-%05d".formatted(group, count - n)))
        .toList();
  }

  static List<String> idsOf(List<NewJob> jobs) {
    return jobs.stream().map(job -> job.id().orElseThrow()).toList();
  }

  void enqueue(String... ids) {
    Stream.of(ids).forEach(id -> delayq().enqueue(grouped(id)));
  }

  void rules(GroupRules rules) {
    delayq().topics().configure(TOPIC, settings -> settings.groups(rules));
  }

  void configure(String group, UnaryOperator<GroupSettings> change) {
    delayq().groups().configure(TOPIC, group, change);
  }

  /** Starts a node whose handler ends each job at once, and lets it run. */
  DelayQ startRunning(int slots) {
    DelayQ node = start(node().handle(TOPIC, slots, job -> ran.add(job.id())));
    clock.runDue();
    return node;
  }

  /** Starts a node whose jobs run until the test ends them. */
  DelayQ startHolding() {
    DelayQ node = start(node().handleAsync(TOPIC, 50, held));
    clock.runDue();
    return node;
  }

  List<String> started() {
    return held.started().stream().map(Job::id).toList();
  }
}
