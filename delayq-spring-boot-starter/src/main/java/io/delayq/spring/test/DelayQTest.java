package io.delayq.spring.test;

import io.delayq.spring.DelayQAutoConfiguration;
import io.delayq.spring.internal.test.ErasingListener;
import io.delayq.spring.internal.test.TestKitConfiguration;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.TestExecutionListeners;

/**
 * Put beside {@code @SpringBootTest}, or a slice's annotation. Jobs then live in memory and run
 * only when the test moves the clock of {@link TestJobs}. No URL is called. Jobs are erased after
 * each test.
 */
@Documented
@Inherited
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Import(TestKitConfiguration.class)
@ImportAutoConfiguration(DelayQAutoConfiguration.class)
@TestExecutionListeners(
    listeners = ErasingListener.class,
    mergeMode = TestExecutionListeners.MergeMode.MERGE_WITH_DEFAULTS)
public @interface DelayQTest {}
