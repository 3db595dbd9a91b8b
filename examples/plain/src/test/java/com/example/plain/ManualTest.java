package com.example.plain;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQ;
import io.delayq.job.NewJob;
import io.delayq.testing.TestKit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManualTest {
  private static final Path ROOT = Path.of("../..");
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?s)```java\\R(.*?)```");
  private static final List<String> SOURCES =
      List.of(
          "examples/plain/src/test/java/com/example/plain/Manual.java",
          "examples/plain/src/test/java/com/example/plain/ManualTest.java",
          "spring-boot-tests/src/test/java/com/example/manual/Orders.java",
          "spring-boot-tests/src/test/java/com/example/manual/OrdersTest.java");

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/embedding.md", "docs/spring-boot.md"})
  void everyJavaBlockOfThePageIsCompiled(String page) throws IOException {
    StringBuilder compiled = new StringBuilder();
    for (String source : SOURCES) {
      compiled.append(withoutLayout(Files.readString(ROOT.resolve(source))));
    }
    List<String> blocks =
        JAVA_BLOCK
            .matcher(Files.readString(ROOT.resolve(page)))
            .results()
            .map(block -> block.group(1))
            .toList();

    assertThat(blocks).isNotEmpty();
    assertThat(blocks)
        .filteredOn(block -> compiled.indexOf(withoutLayout(block)) < 0)
        .as("blocks of %s that are in none of %s", page, SOURCES)
        .isEmpty();
  }

  @Test
  void theTestKitRunsWhatFallsDue() {
    TestKit kit = new TestKit();
    List<String> closed = new ArrayList<>();
    try (DelayQ delayq =
        kit.builder().handle("orders", 1, job -> closed.add(job.bodyAsText())).start()) {
      delayq.enqueue(NewJob.on("orders").body("42").after(ofMinutes(30)));

      kit.advance(ofMinutes(29));
      assertThat(closed).isEmpty();
      kit.advance(ofMinutes(1));
      assertThat(closed).containsExactly("42");
    }
  }

  private static String withoutLayout(String code) {
    return code.replaceAll("\\s+", "");
  }
}
