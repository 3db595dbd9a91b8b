package io.delayq.spring;

import io.delayq.DelayQBuilder;

/** A bean that has the last word on the node, such as to give it an executor. */
@FunctionalInterface
public interface DelayQCustomizer {
  /** Changes the builder, after the properties have been applied. */
  void customize(DelayQBuilder builder);
}
