package io.delayq.spring.internal.test;

import org.springframework.core.Ordered;
import org.springframework.test.context.TestContext;
import org.springframework.test.context.TestExecutionListener;

/** Erases the jobs after each test, once its transaction has ended. */
public final class ErasingListener implements TestExecutionListener, Ordered {
  @Override
  public void afterTestMethod(TestContext test) {
    if (test.hasApplicationContext()) {
      test.getApplicationContext().getBean(RecordedJobs.class).eraseAll();
    }
  }

  /** After a test, the first listener is called last. */
  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }
}
