package io.delayq.app.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delayq.cli.internal.settings.Flags;
import io.delayq.cli.internal.settings.Settings;
import io.delayq.store.StoreOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerSettingsTest {
  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.2", "::1", "[::1]"})
  void anyLoopbackAddressWillDo(String host) {
    assertThatNoException()
        .isThrownBy(() -> ApiSettings.options(read(Map.of("DELAYQ_HOST", host))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.0.0.0", "::", "192.0.2.1"})
  void anotherAddressNeedsATokenOrInsecure(String host) {
    assertThatThrownBy(() -> ApiSettings.options(read(Map.of("DELAYQ_HOST", host))))
        .hasMessageStartingWith("host " + host + " is not loopback")
        .hasMessageContaining("--insecure");

    Settings insecure = read(Map.of("DELAYQ_HOST", host, "DELAYQ_INSECURE", "true"));
    assertThatNoException().isThrownBy(() -> ApiSettings.options(insecure));
    Settings guarded = read(Map.of("DELAYQ_HOST", host, "DELAYQ_TOKEN", "admin:a, viewer:b"));
    assertThatNoException().isThrownBy(() -> ApiSettings.options(guarded));
  }

  @Test
  void theStoresSettingsReachTheStore() {
    StoreOptions options =
        StoreSettings.options(
            read(
                Map.of(
                    "DELAYQ_STORE_USER", "app",
                    "DELAYQ_STORE_PASSWORD", "s3cr3t",
                    "DELAYQ_NAMESPACE", "orders",
                    "DELAYQ_MIGRATE", "false")));

    assertThat(options.user()).contains("app");
    assertThat(options.password()).contains("s3cr3t");
    assertThat(options.namespace()).isEqualTo("orders");
    assertThat(options.migrates()).isFalse();
  }

  @Test
  void aTestClockNeedsAStoreInMemoryOfItsOwn() {
    Map<String, String> environment = new HashMap<>(Map.of("DELAYQ_STORE", "memory:"));
    assertThat(ServerSettings.testClock(read(environment))).isEmpty();
    environment.put("DELAYQ_TEST_CLOCK", "true");
    assertThat(ServerSettings.testClock(read(environment))).isPresent();

    environment.put("DELAYQ_SIGNALS", "redis://127.0.0.1:1");
    assertThatThrownBy(() -> ServerSettings.testClock(read(environment)))
        .hasMessageStartingWith("test-clock cannot be combined with signals");
    environment.put("DELAYQ_STORE", "sqlite:jobs.db");
    assertThatThrownBy(() -> ServerSettings.testClock(read(environment)))
        .hasMessageStartingWith("test-clock needs the store memory:");
  }

  private static Settings read(Map<String, String> environment) {
    return Settings.read(ServerSettings.ALL, new Flags(List.of()), environment, warning -> {});
  }
}
