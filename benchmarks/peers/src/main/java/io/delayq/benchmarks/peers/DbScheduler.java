package io.delayq.benchmarks.peers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerBuilder;
import com.github.kagkarlsson.scheduler.serializer.Serializer;
import com.github.kagkarlsson.scheduler.task.SchedulableInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.zaxxer.hikari.HikariDataSource;
import io.delayq.benchmarks.entrant.Contender;
import io.delayq.benchmarks.entrant.Contender.Mode;
import io.delayq.benchmarks.entrant.Draft;
import io.delayq.benchmarks.entrant.Trials;
import io.delayq.servers.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** db-scheduler, which always deletes finished jobs. */
public final class DbScheduler implements Contender {
  /** The columns that it needs. Its index for priorities would only slow it down here. */
  private static final String TABLE =
      """
      CREATE TABLE scheduled_tasks (
        task_name varchar(100), task_instance varchar(100), PRIMARY KEY (task_name, task_instance),
        task_data $bytes, version bigint NOT NULL, priority smallint, consecutive_failures int,
        picked boolean NOT NULL, picked_by varchar(50), execution_time $time NOT NULL,
        last_heartbeat $time NULL, last_success $time NULL, last_failure $time NULL)""";

  private final HikariDataSource pool;
  private final AtomicLong ids = new AtomicLong();
  private final OneTimeTask<String> task;
  private final Scheduler scheduler;
  private volatile Consumer<String> handler = payload -> {};

  private DbScheduler(String url, Mode mode) throws SQLException {
    boolean mysql = url.startsWith("mysql");
    pool = Pool.open(url);
    try (Connection connection = pool.getConnection()) {
      Sql.execute(
          connection,
          TABLE
              .replace("$bytes", mysql ? "blob" : "bytea")
              .replace("$time", mysql ? "timestamp(6)" : "timestamptz"));
      Sql.execute(connection, "CREATE INDEX by_time ON scheduled_tasks (execution_time)");
      Sql.execute(connection, "CREATE INDEX by_heartbeat ON scheduled_tasks (last_heartbeat)");
    }
    task =
        Tasks.oneTime("bench", String.class)
            .execute((job, context) -> handler.accept(job.getData()));
    SchedulerBuilder builder =
        Scheduler.create(pool, task)
            .serializer(new Utf8())
            .threads(50)
            .pollUsingLockAndFetch(4, 20)
            .pollingInterval(
                mode == Mode.PUNCTUAL || mode == Mode.PURGING ? ofMillis(100) : ofSeconds(1));
    scheduler = (mysql ? builder.alwaysPersistTimestampInUTC() : builder).build();
  }

  public static void main(String[] arguments) {
    Trials.serve(DbScheduler::new);
  }

  @Override
  public void enqueue(Draft draft) {
    scheduler.scheduleIfNotExists(job(draft));
  }

  @Override
  public void enqueueAll(List<Draft> drafts) {
    scheduler.scheduleBatch(drafts.stream().<SchedulableInstance<?>>map(this::job).toList());
  }

  /** It makes no ids, so a job that has none gets the cheapest: a short one, in order. */
  private SchedulableInstance<String> job(Draft draft) {
    String id = draft.id() == null ? Long.toString(ids.incrementAndGet()) : draft.id();
    return SchedulableInstance.of(task.instance(id, draft.payload()), draft.due());
  }

  @Override
  public void work(Consumer<String> handler) {
    this.handler = handler;
    scheduler.start();
  }

  @Override
  public boolean isSettled() throws SQLException {
    return Pool.findsNothing(pool, "SELECT 1 FROM scheduled_tasks");
  }

  @Override
  public void close() {
    scheduler.stop();
    pool.close();
  }

  /** Cheaper than its default, which is Java's serialization. */
  private static final class Utf8 implements Serializer {
    @Override
    public byte[] serialize(Object data) {
      return data.toString().getBytes(UTF_8);
    }

    @Override
    public <T> T deserialize(Class<T> type, byte[] data) {
      return type.cast(new String(data, UTF_8));
    }
  }
}
