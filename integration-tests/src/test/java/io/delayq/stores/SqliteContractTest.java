package io.delayq.stores;

import io.delayq.contract.SqlStoreContract;
import io.delayq.servers.TestStore;
import io.delayq.store.Store;
import io.delayq.store.StoreOptions;
import io.delayq.store.sqlite.SqliteStore;
import javax.sql.DataSource;

class SqliteContractTest extends SqlStoreContract {
  @Override
  protected String newNamespace() {
    return TestStore.newNamespace();
  }

  @Override
  protected Store open(StoreOptions options) {
    return SqliteStore.open(TestStore.SQLITE.url(), options);
  }

  @Override
  protected Store open(DataSource pool, StoreOptions options) {
    return SqliteStore.open(pool, options);
  }

  @Override
  protected DataSource dataSource() {
    return Drivers.of(TestStore.SQLITE);
  }
}
