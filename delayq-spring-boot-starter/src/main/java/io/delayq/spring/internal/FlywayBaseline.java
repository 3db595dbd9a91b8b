package io.delayq.spring.internal;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.flywaydb.core.Flyway;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Flyway refuses a schema that has tables and no history. One that has only DelayQ's, as after a
 * server or an earlier version of the application has run there, is as good as empty.
 */
record FlywayBaseline(String namespace) implements BeanPostProcessor {
  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof Flyway flyway && meetsOnlyDelayQ(flyway)) {
      Flyway.configure(flyway.getConfiguration().getClassLoader())
          .configuration(flyway.getConfiguration())
          .baselineVersion("0")
          .load()
          .baseline();
    }
    return bean;
  }

  private boolean meetsOnlyDelayQ(Flyway flyway) {
    var settings = flyway.getConfiguration();
    if (settings.getSchemas().length > 0 || settings.getDefaultSchema() != null) {
      return false;
    }
    Pattern own = Pattern.compile("(?i)" + Pattern.quote(namespace) + "_(format|job|value|lock)");
    try (Connection connection = settings.getDataSource().getConnection();
        ResultSet tables =
            connection
                .getMetaData()
                .getTables(
                    connection.getCatalog(), connection.getSchema(), "%", new String[] {"TABLE"})) {
      boolean any = false;
      while (tables.next()) {
        if (!own.matcher(tables.getString("TABLE_NAME")).matches()) {
          return false;
        }
        any = true;
      }
      return any;
    } catch (SQLException e) {
      // Flyway has retries of its own, and will say what is wrong.
      return false;
    }
  }
}
