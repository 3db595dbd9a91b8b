package io.delayq.internal.guard;

import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.access.Scope;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ShownTest {
  @Test
  void givingUpAFilteredAnswerEndsTheWaitBehindIt() {
    CompletableFuture<String> wait = new CompletableFuture<>();
    CompletableFuture<String> filtered =
        Shown.to(Scope.everything().bodies(false)).later(wait, (shown, text) -> text);

    assertThat(filtered.completeExceptionally(new IllegalStateException("hung up"))).isTrue();
    assertThat(wait).isCompletedExceptionally();
  }
}
