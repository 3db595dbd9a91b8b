package io.delayq.app.internal.storecommands;

import io.delayq.app.internal.Stores;
import io.delayq.app.internal.settings.ServerSettings;
import io.delayq.cli.internal.settings.Setting;
import io.delayq.cli.internal.shell.CommandFailure;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.ProgressLine;
import io.delayq.internal.transfer.Entry;
import io.delayq.internal.transfer.Entry.Kind;
import io.delayq.internal.transfer.Exporter;
import io.delayq.internal.transfer.Tally;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import io.delayq.store.StoreOptions;
import io.delayq.store.redis.RedisOptions;
import io.delayq.store.sql.internal.SchemaBehindException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What export, import and copy share: how they read a store, and how they report. */
abstract class TransferCommand extends StoreCommand {
  /** Why a reading may not be whole, and what to do before the next. */
  record Doubt(String cause, String remedy) {}

  TransferCommand(List<Setting<?>> own) {
    super(own);
  }

  /** Creates no schema, so a mistyped URL is not taken for an empty store. */
  static Store openSource(String url, StoreOptions options, RedisOptions redis) {
    try {
      return Stores.open(url, options.migrate(false), redis.allowEviction(true));
    } catch (SchemaBehindException behind) {
      throw behind.found() > 0
          ? behind
          : new StoreException(behind.lack() + "; check the URL and --namespace");
    }
  }

  final Optional<Doubt> readAll(Store source, String verb, Consumer<Entry> consumer) {
    AtomicLong jobs = new AtomicLong();
    try (ProgressLine progress = output.progress()) {
      return doubtAbout(
          new Exporter(source, ServerSettings.maxHeldBytes())
              .forEach(
                  entry -> {
                    consumer.accept(entry);
                    progress.show(verb, jobs.addAndGet(entry.kind() == Kind.JOB ? 1 : 0));
                  }));
    }
  }

  private static Optional<Doubt> doubtAbout(Exporter.Source source) {
    return switch (source) {
      case AT_REST -> Optional.empty();
      case CHANGED ->
          Optional.of(
              new Doubt(
                  "the source changed while it was read, so jobs may be missing or out of date",
                  "stop its nodes"));
      case HALF_WRITTEN ->
          Optional.of(
              new Doubt(
                  "a node has left a follower's bookkeeping half-done in the source, so jobs may be missing",
                  "run one node on it for a minute, and until a quarter of an hour after that node was"
                      + " lost, then stop all its nodes"));
    };
  }

  final void report(PrintWriter to, String verb, Tally tally, String where) {
    if (output.isJson()) {
      to.println(
          Json.object()
              .put("jobs", tally.moved(Kind.JOB))
              .put("schedules", tally.moved(Kind.SCHEDULE))
              .put("topics", tally.moved(Kind.TOPIC))
              .put("groups", tally.moved(Kind.GROUP))
              .put("keys", tally.moved(Kind.KEY))
              .put("tokens", tally.moved(Kind.TOKEN))
              .put("auditEntries", tally.moved(Kind.AUDIT))
              .put("alreadyThere", tally.present())
              .put("differing", tally.differing()));
    } else {
      to.println(verb + " " + counts(tally) + " (" + where + ").");
    }
    to.flush();
    if (tally.total() == 0) {
      output.warn("there was nothing; check the URL and the namespace of the source");
    }
    if (tally.differing() > 0) {
      output.warn(
          "the target has kept its own, different version of "
              + tally.differing()
              + ", such as "
              + String.join(", ", tally.firstDiffering()));
    }
  }

  static String place(String preposition, Store store, String namespace) {
    return preposition + " " + store.description() + ", namespace " + namespace;
  }

  /** Ends a command that has stored some of its entries. */
  static CommandFailure stopped(@Nullable String cause, Tally tally, String advice) {
    return new CommandFailure(cause + ". Stored so far: " + counts(tally) + ". " + advice);
  }

  private static String counts(Tally tally) {
    String moved =
        "%s, %s, %s and the settings of %s"
            .formatted(
                count(tally.moved(Kind.JOB), "job"),
                count(tally.moved(Kind.SCHEDULE), "schedule"),
                count(tally.moved(Kind.KEY), "key"),
                count(tally.moved(Kind.TOPIC), "topic"));
    if (tally.moved(Kind.GROUP) > 0) {
      moved += " and " + count(tally.moved(Kind.GROUP), "group");
    }
    if (tally.moved(Kind.TOKEN) > 0) {
      moved += ", with " + count(tally.moved(Kind.TOKEN), "token");
    }
    return tally.present() == 0
        ? moved
        : moved + "; the target had " + tally.present() + " more already";
  }

  private static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
