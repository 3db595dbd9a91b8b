package io.delayq.benchmarks.entrant;

import io.delayq.DelayQ;
import io.delayq.DelayQBuilder;
import io.delayq.app.internal.Stores;
import io.delayq.benchmarks.entrant.Contender.Mode;
import io.delayq.encryption.Encryption;
import io.delayq.handler.Handler;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.store.Store;
import io.delayq.store.StoreOptions;
import io.delayq.topic.GroupRules;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** DelayQ as a library, with its defaults and the 16 slots of the README's example. */
public final class DelayQContender implements Contender {
  public static final String TOPIC = "bench";
  private static final int SLOTS = 16;

  private final String url;
  private DelayQ delayq;
  private Spread spread = Spread.NONE;
  private UnaryOperator<Store> protection = UnaryOperator.identity();

  private DelayQContender(String url, Mode mode) {
    this.url = url;
    this.delayq = builder().start();
    if (mode == Mode.DELETING || mode == Mode.PURGING) {
      Duration retention = mode == Mode.DELETING ? Duration.ZERO : RETENTION;
      delayq.topics().configure(TOPIC, settings -> settings.retention(retention));
    }
  }

  public static void main(String[] arguments) {
    Trials.serve(DelayQContender::new);
  }

  private DelayQBuilder builder() {
    return DelayQ.builder(protection.apply(Stores.open(url, StoreOptions.defaults())));
  }

  /** Later jobs are encrypted. */
  void encrypt() {
    protection =
        Encryption.withKeys(List.of(Base64.getEncoder().encodeToString(new byte[32])))::around;
    delayq.close();
    delayq = builder().start();
  }

  DelayQ delayq() {
    return delayq;
  }

  /** Later jobs are dealt round this many groups, or have none if that is 0. */
  void spread(int groups, boolean ordered) {
    spread = new Spread(groups, ordered);
    delayq
        .topics()
        .configure(TOPIC, settings -> settings.groups(GroupRules.none().ordered(ordered)));
  }

  @Override
  public void enqueue(Draft draft) {
    delayq.enqueue(job(draft));
  }

  @Override
  public CompletableFuture<?> enqueueAsync(Draft draft) {
    return delayq.enqueueAsync(job(draft));
  }

  @Override
  public void enqueueAll(List<Draft> drafts) {
    delayq.enqueueAll(drafts.stream().map(this::job).toList());
  }

  private NewJob job(Draft draft) {
    NewJob job = NewJob.on(TOPIC).at(draft.due()).body(draft.payload());
    return spread.deal(draft.id() == null ? job : job.id(draft.id()));
  }

  @Override
  public void work(Consumer<String> handler) {
    handle(
        job -> {
          spread.start(job);
          handler.accept(job.bodyAsText());
        });
  }

  /** A node gets its handlers as it starts. */
  void handle(Handler handler) {
    delayq.close();
    delayq = builder().handle(TOPIC, SLOTS, handler).start();
  }

  @Override
  public boolean isSettled() {
    spread.requireOrder();
    return runsNothing(delayq);
  }

  /** Whether the store has the outcome of every job that has started. */
  public static boolean runsNothing(DelayQ delayq) {
    return delayq.list(JobQuery.on(TOPIC).state(JobState.RUNNING).limit(1)).jobs().isEmpty();
  }

  @Override
  public void close() {
    delayq.close();
  }
}
