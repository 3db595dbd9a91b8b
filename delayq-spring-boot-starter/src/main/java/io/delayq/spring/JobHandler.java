package io.delayq.spring;

import io.delayq.handler.Outcome;
import io.delayq.handler.RunningJob;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.core.annotation.AliasFor;

/**
 * Has a bean's method run a topic's jobs, from when the application is ready.
 *
 * <pre>
 * &#64;JobHandler("orders")
 * void closeIfUnpaid(Order order) { ... }
 * </pre>
 *
 * <p>The method may take a payload, a {@link RunningJob}, both or neither. A payload is a {@code
 * String}, a {@code byte[]}, or any type that the application's mapper reads from JSON. It returns
 * nothing, a {@code String} that is the job's result, an {@link Outcome}, or a {@code
 * CompletionStage} of one of those. If it throws, the job is retried.
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
public @interface JobHandler {
  /** The topic. It may have {@code ${placeholders}}. */
  @AliasFor("topic")
  String value() default "";

  /** Another name for {@link #value}. */
  @AliasFor("value")
  String topic() default "";

  /** How many of the topic's jobs this instance of the application runs at once. */
  int concurrency() default 4;
}
