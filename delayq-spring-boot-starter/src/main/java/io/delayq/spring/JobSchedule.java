package io.delayq.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has a bean's method run on a schedule, once for all instances of the application. An instant is
 * skipped while the last one's job is unfinished. Each value may have {@code ${placeholders}}.
 *
 * <p>The method is a handler with no payload. Its topic is the schedule's name, unless it also has
 * a {@link JobHandler}.
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
public @interface JobSchedule {
  /** The schedule's name in the store. */
  String name();

  /** An expression as for Spring's {@code @Scheduled}, or {@code -} for no schedule. */
  String cron() default "";

  /** An interval such as {@code 15m}, in place of {@link #cron}. */
  String every() default "";

  /** The time zone of {@link #cron}. It is not the JVM's, since all instances must agree. */
  String zone() default "UTC";
}
