package io.delayq.app.internal.settings;

import io.delayq.app.internal.Stores;
import io.delayq.cli.internal.settings.Setting;
import io.delayq.cli.internal.settings.Settings;
import io.delayq.cli.internal.settings.ValueType;
import io.delayq.encryption.Encryption;
import io.delayq.store.Store;
import io.delayq.store.StoreOptions;
import io.delayq.store.redis.RedisOptions;
import io.delayq.store.redis.RedisSignals;
import io.delayq.store.redis.internal.RedisBounds;
import java.util.List;
import java.util.Optional;

/** The settings that say where jobs live. */
public final class StoreSettings {
  public static final Setting<String> STORE =
      Setting.of(
              "store", ValueType.text("URL"), "Where jobs live, such as postgres://app@db/orders.")
          .byDefault("sqlite:delayq.db")
          .secret();
  public static final Setting<String> USER =
      Setting.of("store-user", ValueType.text("NAME"), "Overrides the user in the store's URL.");
  public static final Setting<String> PASSWORD =
      Setting.of("store-password", ValueType.text("TEXT"), "Overrides the password in the URL.")
          .secret();
  public static final Setting<String> NAMESPACE =
      Setting.of(
              "namespace",
              ValueType.text("NAME").checkedBy(name -> StoreOptions.defaults().namespace(name)),
              "The prefix of tables and keys.")
          .byDefault(StoreOptions.defaults().namespace());
  public static final Setting<Boolean> MIGRATE =
      Setting.of("migrate", ValueType.SWITCH, "Create or upgrade the schema at start.")
          .byDefault("true");

  public static final Setting<String> SIGNALS =
      Setting.of(
              "signals",
              ValueType.text("URL")
                  .checkedBy(
                      url -> RedisSignals.open(url, StoreOptions.defaults().namespace()).close()),
              "A Redis that carries wake-ups between nodes, for a SQL store.")
          .secret();
  public static final Setting<Integer> REDIS_BUCKETS =
      Setting.of(
              "redis-buckets",
              ValueType.number(1, RedisBounds.MAX_BUCKETS),
              "Delay buckets in Redis; fixed at first use.")
          .byDefault(String.valueOf(RedisOptions.defaults().buckets()));
  public static final Setting<Integer> REDIS_REPLICAS =
      Setting.of(
              "redis-replicas",
              ValueType.number(0, RedisBounds.MAX_REPLICAS),
              "Replicas that must confirm an enqueue.")
          .byDefault("0");
  public static final Setting<Boolean> REDIS_ALLOW_EVICTION =
      Setting.of("redis-allow-eviction", ValueType.SWITCH, "Start on a Redis that may evict jobs.")
          .byDefault("false");

  public static final Setting<String> ENCRYPTION_KEY =
      Setting.of(
              "encryption-key",
              ValueType.text("BASE64").checkedBy(key -> Encryption.withKeys(List.of(key))),
              "Encrypts what jobs carry: Base64 of 32 bytes. Repeat it to rotate; the first encrypts.")
          .secret()
          .repeatable();

  public static final List<Setting<?>> ALL =
      List.of(
          STORE,
          USER,
          PASSWORD,
          NAMESPACE,
          MIGRATE,
          SIGNALS,
          REDIS_BUCKETS,
          REDIS_REPLICAS,
          REDIS_ALLOW_EVICTION,
          ENCRYPTION_KEY);

  private StoreSettings() {}

  public static StoreOptions options(Settings settings) {
    StoreOptions options =
        StoreOptions.defaults().namespace(settings.get(NAMESPACE)).migrate(settings.get(MIGRATE));
    options = settings.find(USER).map(options::user).orElse(options);
    return settings.find(PASSWORD).map(options::password).orElse(options);
  }

  public static RedisOptions redisOptions(Settings settings) {
    return RedisOptions.defaults()
        .buckets(settings.get(REDIS_BUCKETS))
        .replicas(settings.get(REDIS_REPLICAS))
        .allowEviction(settings.get(REDIS_ALLOW_EVICTION));
  }

  public static Optional<Encryption> encryption(Settings settings) {
    return Optional.of(settings.all(ENCRYPTION_KEY))
        .filter(keys -> !keys.isEmpty())
        .map(Encryption::withKeys);
  }

  /** The store, with encryption around it if there is a key. */
  public static Store protect(Store store, Settings settings) {
    return encryption(settings).map(keys -> keys.around(store)).orElse(store);
  }

  public static Store open(Settings settings, StoreOptions options) {
    return Stores.open(settings.get(STORE), options, redisOptions(settings));
  }
}
