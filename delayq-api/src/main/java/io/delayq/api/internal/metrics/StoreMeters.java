package io.delayq.api.internal.metrics;

import static java.util.Objects.requireNonNull;

import io.delayq.store.BatchRefusedException;
import io.delayq.store.Browsing;
import io.delayq.store.Leasing;
import io.delayq.store.NamedValues;
import io.delayq.store.Rows;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times the calls of a store's ports. As a proxy, it cannot leave a default method unforwarded. */
final class StoreMeters {
  private static final List<Class<?>> PORTS =
      List.of(Rows.class, Leasing.class, Leasing.Renewals.class, Browsing.class, NamedValues.class);
  private static final Set<String> UNTIMED = Set.of("openRenewals", "withPriority", "close");
  private static final double[] BOUNDS = {0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5};

  private final Map<String, Operation> byMethod = new HashMap<>();

  private record Operation(Consumer<Duration> time, Counter failures, Counter refusals) {}

  StoreMeters(MeterRegistry registry, Histograms histograms) {
    Function<String, Consumer<Duration>> times =
        histograms.family(
            "delayq.store.call",
            "operation",
            "How long this node's calls of the store took, failed ones included.",
            BOUNDS);
    PORTS.stream()
        .flatMap(port -> Stream.of(port.getMethods()))
        .map(Method::getName)
        .filter(method -> !UNTIMED.contains(method))
        .forEach(
            method -> {
              String name = method.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
              byMethod.put(
                  method,
                  new Operation(
                      times.apply(name),
                      errors(name, "failed").register(registry),
                      errors(name, "refused").register(registry)));
            });
  }

  <T> T around(Class<T> port, T target) {
    return port.cast(
        Proxy.newProxyInstance(
            port.getClassLoader(),
            new Class<?>[] {port},
            (proxy, method, arguments) ->
                method.getName().equals("equals")
                    ? (Object) (proxy == arguments[0])
                    : call(target, method, arguments)));
  }

  private @Nullable Object call(Object target, Method method, Object[] arguments) throws Throwable {
    Operation operation = byMethod.get(method.getName());
    long beganNanos = System.nanoTime();
    try {
      Object answer = method.invoke(target, arguments);
      return method.getReturnType() == Leasing.Renewals.class
          ? around(Leasing.Renewals.class, (Leasing.Renewals) answer)
          : answer;
    } catch (InvocationTargetException e) {
      Throwable failure = requireNonNull(e.getCause());
      if (operation != null) {
        (failure instanceof BatchRefusedException ? operation.refusals : operation.failures)
            .increment();
      }
      throw failure;
    } finally {
      if (operation != null) {
        operation.time.accept(Duration.ofNanos(System.nanoTime() - beganNanos));
      }
    }
  }

  private static Counter.Builder errors(String operation, String kind) {
    return Counter.builder("delayq.store.errors")
        .description("This node's calls of the store that failed, or that the store refused.")
        .tags("operation", operation, "kind", kind);
  }
}
