package io.delayq.app;

import dagger.BindsInstance;
import dagger.Component;
import io.delayq.api.internal.ApiOptions;
import io.delayq.api.internal.clock.TestClock;
import io.delayq.cli.internal.settings.Settings;
import io.delayq.http.internal.ApiServer;
import io.delayq.http.internal.ServerOptions;
import io.delayq.store.Store;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A server's parts. Asking for one starts it, after those that it needs. */
@Singleton
@Component(modules = ServerModule.class)
interface Server {
  Store store();

  ApiServer api();

  OpenFiles openFiles();

  @Component.Factory
  interface Factory {
    Server create(
        @BindsInstance Settings settings,
        @BindsInstance ApiOptions options,
        @BindsInstance ServerOptions listening,
        @BindsInstance Optional<TestClock> testClock,
        @BindsInstance CompletableFuture<Boolean> warmUp,
        @BindsInstance Shutdown shutdown);
  }
}
