package io.delayq.app.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delayq.input.InvalidInputException;
import io.delayq.store.Store;
import io.delayq.store.StoreOptions;
import io.delayq.testing.InMemoryStore;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoresTest {
  @ParameterizedTest
  @ValueSource(strings = {"sqlite:", "jdbc:sqlite:"})
  void theSchemeChoosesTheStore(String scheme, @TempDir Path folder) {
    try (Store store = Stores.open(scheme + folder.resolve("jobs.db"), StoreOptions.defaults())) {
      assertThat(store.description()).startsWith("SQLite");
      assertThat(folder.resolve("jobs.db")).exists();
    }
    assertThat(Stores.open("memory:", StoreOptions.defaults())).isInstanceOf(InMemoryStore.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mongodb://app:s3cr3t@db/x         | has the unknown scheme "mongodb://"
          jdbc:h2:mem:x;PASSWORD=s3cr3t     | has the unknown scheme "jdbc:h2:"
          s3cr3t:s3cr3t@db/x                | has no scheme
          host=db password=s3cr3t           | has no scheme
          jobs.db                           | has no scheme
          """)
  void anUnknownSchemeIsRefusedWithTheKnownOnesAndNoPassword(String url, String fault) {
    assertThatThrownBy(() -> Stores.open(url, StoreOptions.defaults()))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll(fault, "sqlite:", "postgres://", "memory:")
        .hasMessageNotContaining("s3cr3t");
  }
}
