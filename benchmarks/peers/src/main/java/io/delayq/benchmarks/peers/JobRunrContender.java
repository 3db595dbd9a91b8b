package io.delayq.benchmarks.peers;

import static java.util.Objects.requireNonNull;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import com.zaxxer.hikari.HikariDataSource;
import io.delayq.benchmarks.entrant.Contender;
import io.delayq.benchmarks.entrant.Contender.Mode;
import io.delayq.benchmarks.entrant.Draft;
import io.delayq.benchmarks.entrant.Trials;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jobrunr.configuration.JobConfiguration;
import org.jobrunr.configuration.JobRetentionConfiguration;
import org.jobrunr.configuration.JobRunr;
import org.jobrunr.jobs.lambdas.JobRequest;
import org.jobrunr.jobs.lambdas.JobRequestHandler;
import org.jobrunr.scheduling.JobRequestScheduler;
import org.jobrunr.server.BackgroundJobServerConfiguration;
import org.jobrunr.storage.sql.common.SqlStorageProviderFactory;
import org.slf4j.LoggerFactory;

/** JobRunr, which keeps finished jobs. Its dashboard, which would report usage, is off. */
public final class JobRunrContender implements Contender {
  /** JobRunr makes a job's handler by reflection, and has one configuration a JVM. */
  private static final AtomicReference<Consumer<String>> HANDLER = new AtomicReference<>();

  private static final Duration POLL = Duration.ofSeconds(5); // The least that it allows.

  private final Mode mode;
  private final HikariDataSource pool;
  private final JobRequestScheduler scheduler;

  /** A job. */
  public record Order(String payload) implements JobRequest {
    @Override
    public Class<Runner> getJobRequestHandler() {
      return Runner.class;
    }
  }

  /** Its handler. */
  public static final class Runner implements JobRequestHandler<Order> {
    @Override
    public void run(Order order) {
      requireNonNull(HANDLER.get()).accept(order.payload());
    }
  }

  private JobRunrContender(String url, Mode mode) {
    this.mode = mode;
    pool = Pool.open(url);
    BackgroundJobServerConfiguration workers =
        BackgroundJobServerConfiguration.usingStandardBackgroundJobServerConfiguration()
            .andWorkerCount(64)
            .andPollInterval(POLL);
    JobRetentionConfiguration retention =
        mode == Mode.PURGING
            ? new JobRetentionConfiguration(RETENTION, POLL)
            : new JobRetentionConfiguration();
    scheduler =
        JobRunr.configure()
            .useStorageProvider(SqlStorageProviderFactory.using(pool))
            .useJobConfiguration(new JobConfiguration().andJobRetention(retention))
            .useBackgroundJobServer(workers, false)
            .initialize()
            .getJobRequestScheduler();
  }

  public static void main(String[] arguments) {
    // It warns of each job whose thread had to wait for a core.
    ((Logger) LoggerFactory.getLogger("org.jobrunr")).setLevel(Level.ERROR);
    Trials.serve(JobRunrContender::new);
  }

  @Override
  public void enqueue(Draft draft) {
    UUID id = draft.id() == null ? null : UUID.fromString(draft.id());
    if (draft.due().isAfter(Instant.now())) {
      scheduler.schedule(id, draft.due(), new Order(draft.payload()));
    } else {
      // A scheduled job would wait for a poll, and be written once more.
      scheduler.enqueue(id, new Order(draft.payload()));
    }
  }

  /** Its batches take neither times nor ids, so the jobs are due at once. */
  @Override
  public void enqueueAll(List<Draft> drafts) {
    scheduler.enqueue(drafts.stream().map(draft -> new Order(draft.payload())));
  }

  /** Each poll looks ahead as far as the next. */
  @Override
  public Duration notice() {
    return POLL.plusSeconds(1);
  }

  @Override
  public void work(Consumer<String> handler) throws InterruptedException {
    HANDLER.set(handler);
    JobRunr.getBackgroundJobServer().start();
    if (mode == Mode.PUNCTUAL || mode == Mode.PURGING) {
      // It schedules and purges only once it has elected a master, which is no part of a trial.
      Thread.sleep(2 * POLL.toMillis());
    }
  }

  @Override
  public boolean isSettled() throws SQLException {
    return Pool.findsNothing(pool, "SELECT 1 FROM jobrunr_jobs WHERE state = 'PROCESSING'");
  }

  @Override
  public void close() {
    JobRunr.destroy();
    pool.close();
  }
}
