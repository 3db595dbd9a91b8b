package io.delayq.app.internal.storecommands;

import io.delayq.app.internal.settings.StoreSettings;
import io.delayq.cli.internal.settings.Setting;
import io.delayq.cli.internal.settings.Settings;
import io.delayq.cli.internal.settings.ValueType;
import io.delayq.cli.internal.shell.CommandFailure;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.transfer.Importer;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import io.delayq.store.StoreOptions;
import io.delayq.store.redis.RedisOptions;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import picocli.CommandLine.Command;

@Command(
    name = "copy",
    description =
        "Copies all that one store holds into another. It overwrites nothing, so it is safe to run again.",
    footer = {
      "  delayq copy --from sqlite:delayq.db --to postgres://app@db/orders",
      "%nStop the source's nodes first. The URLs also come from DELAYQ_FROM and DELAYQ_TO."
    })
final class CopyCommand extends TransferCommand {
  private static final Setting<String> FROM =
      Setting.of("from", ValueType.text("URL"), "The URL of the store to read.").secret();
  private static final Setting<String> TO =
      Setting.of("to", ValueType.text("URL"), "The URL of the store to fill.").secret();

  private static final Setting<String> TO_NAMESPACE =
      StoreSettings.NAMESPACE.renamed("to-namespace", "The target's namespace, if it is another.");

  private static final Setting<Integer> TO_BUCKETS =
      StoreSettings.REDIS_BUCKETS.renamed(
          "to-redis-buckets", "The target's buckets, if it has another number.");

  CopyCommand() {
    super(
        List.of(
            FROM,
            TO,
            StoreSettings.NAMESPACE,
            TO_NAMESPACE,
            StoreSettings.MIGRATE,
            StoreSettings.REDIS_BUCKETS,
            TO_BUCKETS,
            StoreSettings.REDIS_REPLICAS,
            StoreSettings.REDIS_ALLOW_EVICTION,
            StoreSettings.ENCRYPTION_KEY));
  }

  @Override
  void run(Settings settings) {
    String from = settings.get(FROM);
    String to = settings.get(TO);
    // Not store-user or store-password, which would be sent to both servers.
    StoreOptions options =
        StoreOptions.defaults()
            .namespace(settings.get(StoreSettings.NAMESPACE))
            .migrate(settings.get(StoreSettings.MIGRATE));
    RedisOptions redis = StoreSettings.redisOptions(settings);
    StoreOptions targetOptions =
        settings.find(TO_NAMESPACE).map(options::namespace).orElse(options);
    RedisOptions targetRedis = settings.find(TO_BUCKETS).map(redis::buckets).orElse(redis);
    try (Store source = opening(FROM, () -> openSource(from, options, redis.replicas(0)));
        Store target = opening(TO, () -> openTarget(to, targetOptions, targetRedis))) {
      Importer importer = new Importer(StoreSettings.protect(target, settings));
      Optional<Doubt> doubt;
      try {
        doubt = readAll(StoreSettings.protect(source, settings), "Copied", importer::add);
        importer.flush();
      } catch (StoreException e) {
        throw stopped(e.getMessage(), importer.tally(), "It is safe to copy again");
      }
      if (doubt.isPresent()) {
        throw stopped(
            doubt.get().cause(),
            importer.tally(),
            "First " + doubt.get().remedy() + ", and copy again into an empty namespace");
      }
      report(
          output.out(),
          "Copied",
          importer.tally(),
          place("into", target, targetOptions.namespace()));
    }
  }

  /** Says which of the two stores a refusal is about. */
  private static Store opening(Setting<String> url, Supplier<Store> opener) {
    try {
      return opener.get();
    } catch (InvalidInputException e) {
      throw e.about("--" + url.name());
    } catch (StoreException e) {
      throw new CommandFailure("--" + url.name() + ": " + e.getMessage());
    }
  }
}
