package io.delayq.stores;

import com.mysql.cj.jdbc.MysqlDataSource;
import io.delayq.internal.text.ServerUrl;
import io.delayq.servers.TestStore;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;
import org.sqlite.SQLiteDataSource;

/** Plain connections to the servers under test, as their owners would make them. */
public final class Drivers {
  private Drivers() {}

  public static DataSource of(TestStore store) {
    if (store == TestStore.SQLITE) {
      SQLiteDataSource driver = new SQLiteDataSource();
      driver.setUrl("jdbc:" + store.url());
      return driver;
    }
    ServerUrl server = ServerUrl.parse(store.url(), Optional.empty(), Optional.empty());
    if (store == TestStore.POSTGRES) {
      PGSimpleDataSource driver = new PGSimpleDataSource();
      driver.setUrl("jdbc:postgresql://" + server.location());
      driver.setUser(server.user());
      driver.setPassword(server.password());
      return driver;
    }
    MysqlDataSource driver = new MysqlDataSource();
    driver.setUrl("jdbc:mysql://" + server.location());
    driver.setUser(server.user());
    driver.setPassword(server.password());
    return driver;
  }

  /** Runs a statement, and adds up the last column of what it returns. */
  static long run(DataSource source, String sql) throws SQLException {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      long sum = 0;
      for (ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
          rows != null && rows.next(); ) {
        sum += rows.getLong(rows.getMetaData().getColumnCount());
      }
      return sum;
    }
  }
}
