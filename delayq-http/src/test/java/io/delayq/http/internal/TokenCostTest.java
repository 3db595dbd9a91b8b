package io.delayq.http.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQ;
import io.delayq.access.Role;
import io.delayq.access.Token;
import io.delayq.api.internal.ApiOptions;
import io.delayq.internal.text.Digests;
import io.delayq.internal.token.TokenRow;
import io.delayq.store.Store;
import io.delayq.testing.InMemoryStore;
import io.delayq.testing.ManualClock;
import java.lang.reflect.Proxy;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The node runs on a manual clock, so every call of its store is made by a request. */
class TokenCostTest extends ApiFixture {
  private final ManualClock clock = new ManualClock();
  private final Store store = new InMemoryStore(clock);
  private final List<String> calls = new CopyOnWriteArrayList<>();

  @Test
  void tenThousandStoredTokensAddNoStoreCallToARequest() {
    List<String> withNone = callsOfARead("configured", 200);
    store.insert(
        IntStream.range(0, 10_000)
            .mapToObj(
                n -> new TokenRow(Token.of("t" + n, Role.VIEWER), hashOf("secret-" + n)).row(1))
            .toList());

    assertThat(withNone).isNotEmpty();
    assertThat(callsOfARead("secret-9999", 200)).isEqualTo(withNone);
    assertThat(callsOfARead("configured", 200)).isEqualTo(withNone);
    assertThat(callsOfARead("unknown", 401)).isEmpty();
  }

  private List<String> callsOfARead(String secret, int status) {
    try (DelayQ node = DelayQ.builder(recorded()).driver(clock).start()) {
      server.close();
      ApiOptions options =
          new ApiOptions()
              .tokens(List.of(io.delayq.api.internal.auth.Token.parse("viewer:configured")));
      server = ApiServer.start(vertx, node, ANY_PORT, options);
      calls.clear();
      assertThat(sendAs(secret, "GET", TOPIC, "").status()).isEqualTo(status);
      return List.copyOf(calls);
    }
  }

  /** It outlives each node. */
  private Store recorded() {
    return (Store)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Store.class},
            (proxy, method, arguments) -> {
              calls.add(method.getName());
              return method.getName().equals("close") ? null : method.invoke(store, arguments);
            });
  }

  private static String hashOf(String secret) {
    return HexFormat.of().formatHex(Digests.sha256(secret));
  }
}
