package io.delayq.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQ;
import io.delayq.app.internal.Stores;
import io.delayq.job.NewJob;
import io.delayq.servers.TestStore;
import io.delayq.store.StoreOptions;
import io.delayq.stores.Drivers;
import java.sql.Connection;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An application enqueues in its own transaction, and a separate server delivers. */
class CallersTransactionTest extends EndToEnd {
  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MYSQL", "MARIADB"})
  void aJobIsDeliveredAfterItsCommitAndNeverAfterARollback(TestStore store) throws Exception {
    Api api = serve(store).api();
    StoreOptions options = StoreOptions.defaults().namespace(namespace).migrate(false);
    try (DelayQ application = DelayQ.builder(Stores.open(store.url(), options)).start();
        Connection connection = Drivers.of(store).getConnection()) {
      connection.setAutoCommit(false);
      NewJob job = NewJob.on(Api.TOPIC).url(receiver.url());

      application.using(connection).enqueue(job.id("rolled-back"));
      connection.rollback();
      application.using(connection).enqueue(job.id("committed"));
      // It is due after both, so the server has looked past them by the time that it is done.
      api.enqueue(job("marker", "0s"));
      api.awaitDone("marker");
      assertThat(receiver.calls()).extracting(Receiver.Call::jobId).containsExactly("marker");
      connection.commit();

      api.awaitDone("committed");
      assertThat(receiver.calls())
          .extracting(Receiver.Call::jobId)
          .containsExactly("marker", "committed");
      assertThat(application.find(Api.TOPIC, "rolled-back")).isEmpty();
    }
  }
}
