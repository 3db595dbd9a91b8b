package io.delayq.app.internal.settings;

import io.delayq.DelayQ;
import io.delayq.DelayQBuilder;
import io.delayq.api.internal.clock.TestClock;
import io.delayq.app.internal.Stores;
import io.delayq.app.internal.log.LogFormat;
import io.delayq.cli.internal.settings.Setting;
import io.delayq.cli.internal.settings.Settings;
import io.delayq.cli.internal.settings.ValueType;
import io.delayq.input.InvalidInputException;
import io.delayq.testing.InMemoryStore;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The settings of {@code delayq serve}. */
public final class ServerSettings {
  public static final Setting<Duration> LEASE =
      Setting.of("lease", duration(DelayQBuilder::lease), "How long a crashed node keeps its jobs.")
          .byDefault("30s");
  public static final Setting<Duration> POLL_INTERVAL =
      Setting.of(
              "poll-interval",
              duration(DelayQBuilder::pollInterval),
              "The longest time between looks at the store.")
          .byDefault("1s");
  public static final Setting<Duration> SHUTDOWN_GRACE =
      Setting.of(
              "shutdown-grace",
              duration(DelayQBuilder::shutdownGrace),
              "How long a stop waits for running jobs.")
          .byDefault("25s");
  public static final Setting<LogFormat> LOG_FORMAT =
      Setting.of(
              "log-format", ValueType.choice(LogFormat.class), "How the log on stderr is written.")
          .byDefault("text");

  public static final Setting<Boolean> TEST_CLOCK =
      Setting.of(
              "test-clock",
              ValueType.SWITCH,
              "Let POST /v1/clock skip time. Only with the store memory:.")
          .byDefault("false");

  public static final List<Setting<?>> ALL =
      Stream.<List<Setting<?>>>of(
              List.of(Settings.CONFIG),
              StoreSettings.ALL,
              ApiSettings.ALL,
              DeliverySettings.ALL,
              List.of(LEASE, POLL_INTERVAL, SHUTDOWN_GRACE, LOG_FORMAT, TEST_CLOCK))
          .flatMap(List::stream)
          .toList();

  private ServerSettings() {}

  /** A store with a clock that can be moved, if the settings ask for one. */
  public static Optional<TestClock> testClock(Settings settings) {
    if (!settings.get(TEST_CLOCK)) {
      return Optional.empty();
    }
    if (!Stores.isInMemory(settings.get(StoreSettings.STORE))) {
      throw new InvalidInputException(
          "test-clock", "needs the store memory:, since any other has a clock of its own");
    }
    if (settings.find(StoreSettings.SIGNALS).isPresent()) {
      throw new InvalidInputException(
          "test-clock", "cannot be combined with signals, since no other node has its store");
    }
    return Optional.of(new TestClock());
  }

  /** How much of the heap may hold jobs' bodies at once. */
  public static long maxHeldBytes() {
    return Runtime.getRuntime().maxMemory() / 16;
  }

  /** The limits are the engine's. Asking a spare builder applies them before a store is opened. */
  private static ValueType<Duration> duration(BiConsumer<DelayQBuilder, Duration> setter) {
    return ValueType.duration()
        .checkedBy(value -> setter.accept(DelayQ.builder(new InMemoryStore()), value));
  }
}
