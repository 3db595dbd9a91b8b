package com.example.boot;

import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.spring.Jobs;
import io.delayq.store.StoreOptions;
import io.delayq.store.postgres.PostgresStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.JdbcTemplate;

class MigrationToolsTest extends Applications {
  @ParameterizedTest
  @CsvSource({"flyway, false", "flyway, true", "liquibase, false", "liquibase, true"})
  void bothStartInASchemaThatIsEmptyOrHasOnlyOurTables(String tool, boolean ranBefore)
      throws SQLException {
    onPostgres();
    if (ranBefore) {
      start().close();
    }
    properties.put("spring." + tool + ".enabled", true);

    start(HandlersTest.Signatures.class);

    assertThat(bean(JdbcTemplate.class).queryForList("SELECT id FROM orders")).isEmpty();
    assertThat(finished(bean(Jobs.class).enqueue("bytes", new byte[0])).result()).contains("[]");
  }

  @Test
  void flywayStillRefusesASchemaWithOtherTables() throws SQLException {
    onPostgres();
    start().getBean(JdbcTemplate.class).execute("CREATE TABLE customers (id int)");
    properties.put("spring.flyway.enabled", true);

    assertThat(failureOfStarting()).contains("non-empty schema");
  }

  @Test
  void flywayMayOwnOurTablesToo(@TempDir Path folder) throws Exception {
    onPostgres();
    Files.writeString(
        folder.resolve("V1__delayq.sql"), PostgresStore.schemaSql(StoreOptions.defaults()));
    properties.put("delayq.migrate", false);
    properties.put("spring.flyway.enabled", true);
    properties.put("spring.flyway.locations", "filesystem:" + folder);

    start(HandlersTest.Signatures.class);

    assertThat(finished(bean(Jobs.class).enqueue("bytes", new byte[0])).result()).contains("[]");
  }
}
