package io.delayq.spring.internal;

import io.delayq.DelayQBuilder;

/** Overrules the application's customizers, which no order can do: theirs is the last already. */
@FunctionalInterface
public interface LastCustomizer {
  void customize(DelayQBuilder builder);
}
