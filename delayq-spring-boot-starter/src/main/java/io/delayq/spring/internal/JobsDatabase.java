package io.delayq.spring.internal;

import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.util.ClassUtils;

/**
 * The application's {@code DataSource} that holds the jobs.
 *
 * @param pool null if they are elsewhere
 */
public record JobsDatabase(@Nullable DataSource pool) {
  /** The store commits its connections, so it must not be handed a transaction's. */
  static JobsDatabase in(@Nullable DataSource bean) {
    boolean hasJdbc =
        ClassUtils.isPresent(
            "org.springframework.jdbc.datasource.DataSourceUtils",
            JobsDatabase.class.getClassLoader());
    return new JobsDatabase(
        hasJdbc && bean instanceof TransactionAwareDataSourceProxy proxy
            ? proxy.getTargetDataSource()
            : bean);
  }
}
