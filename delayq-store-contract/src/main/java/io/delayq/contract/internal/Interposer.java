package io.delayq.contract.internal;

import io.delayq.store.Claim;
import io.delayq.store.Leasing;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/** Stands between a node and a real store, to lose, repeat or watch its calls. */
@FunctionalInterface
public interface Interposer {
  /** Lets every call through. */
  Interposer NOTHING = call -> call.proceed();

  /** Answers a call in place of its target, which hears of it only by {@link Call#proceed}. */
  Object intercept(Call call) throws Throwable;

  /** Sends every write twice, and gives the second answer. */
  static Interposer sendingTwice() {
    return call -> {
      Object first = call.proceed();
      return call.isWrite() ? call.repeat() : first;
    };
  }

  /** Has the first call of a method answered in this way, and lets all others through. */
  static Interposer once(String method, Interposer first) {
    AtomicBoolean used = new AtomicBoolean();
    return call ->
        call.is(method) && !used.getAndSet(true) ? first.intercept(call) : call.proceed();
  }

  /** Notes the name of each call. */
  static Interposer recording(List<String> calls) {
    return call -> {
      calls.add(call.name());
      return call.proceed();
    };
  }

  /** One call on its way to its target. */
  final class Call {
    private static final Set<String> WRITES =
        Set.of(
            "insert",
            "update",
            "replace",
            "replaceAll",
            "delete",
            "claim",
            "claimAll",
            "renew",
            "swap",
            "swapAll");

    private final Object proxy;
    private final Object target;
    private final Method method;
    private final Object[] arguments;

    private Call(Object proxy, Object target, Method method, Object[] arguments) {
      this.proxy = proxy;
      this.target = target;
      this.method = method;
      this.arguments = arguments;
    }

    /** The method's name. */
    public String name() {
      return method.getName();
    }

    /** Whether the method has this name. */
    public boolean is(String name) {
      return method.getName().equals(name);
    }

    /** Whether it may change the store. */
    public boolean isWrite() {
      return WRITES.contains(method.getName());
    }

    /** The first argument. */
    public Object argument() {
      return arguments[0];
    }

    /** The last argument. */
    public Object lastArgument() {
      return arguments[arguments.length - 1];
    }

    /** Lets the call reach its target, and gives the answer. */
    public Object proceed() throws Throwable {
      return invoke(arguments);
    }

    /** Lets a call for many be made of calls for one each, which come through here again. */
    public Object proceedOneByOne() throws Throwable {
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    }

    /** Sends it once more, as a driver does after a lost reply. */
    Object repeat() throws Throwable {
      if (is("claimAll")) {
        return invokeWithFirst(
            ((List<?>) argument()).stream().map(each -> ((Claim) each).again()).toList());
      }
      return argument() instanceof Claim claim ? invokeWithFirst(claim.again()) : proceed();
    }

    private Object invokeWithFirst(Object argument) throws Throwable {
      Object[] changed = arguments.clone();
      changed[0] = argument;
      return invoke(changed);
    }

    private Object invoke(Object... with) throws Throwable {
      try {
        return method.invoke(target, with);
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }
  }

  /** The store and its renewals seen through this. Closing it leaves the store open. */
  default Store around(Store store) {
    Interposer outer =
        call -> {
          if (call.is("close")) {
            return null;
          }
          if (call.is("firstPlace")) {
            return call.proceed();
          }
          if (call.is("openRenewals")) {
            Interposer renewing =
                inner ->
                    inner.is("close") || inner.is("withPriority")
                        ? inner.proceed()
                        : intercept(inner);
            return renewing.proxy(Leasing.Renewals.class, store.openRenewals());
          }
          return intercept(call);
        };
    return outer.proxy(Store.class, store);
  }

  /** Any interface seen through this. */
  default <T> T proxy(Class<T> type, T target) {
    return type.cast(
        Proxy.newProxyInstance(
            Interposer.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) ->
                method.getDeclaringClass() == Object.class
                    ? (method.getName().equals("equals")
                        ? (Object) (proxy == arguments[0])
                        : method.invoke(target, arguments))
                    : intercept(new Call(proxy, target, method, arguments))));
  }

  /**
   * A link to the store that a test can cut and mend. A node behind a cut one is as good as dead.
   */
  final class Link implements Interposer {
    public volatile boolean cut;

    @Override
    public Object intercept(Call call) throws Throwable {
      if (cut) {
        throw new StoreException("the link is cut");
      }
      return call.proceed();
    }
  }
}
