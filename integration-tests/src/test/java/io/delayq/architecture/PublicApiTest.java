package io.delayq.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the code to public-api.txt, from which no line may ever go. */
class PublicApiTest {
  private static final Path LISTING = Path.of("..", "public-api.txt");
  private static final Path FOUND = Path.of("target", "public-api.txt");

  private static Set<String> found;
  private static List<String> listed;

  @BeforeAll
  static void readBoth() throws IOException {
    found = PublicApi.lines();
    Files.write(FOUND, found);
    listed = Files.readAllLines(LISTING);
  }

  @Test
  void nothingThatIsListedHasBeenRemovedOrChanged() {
    assertThat(without(listed, found)).as("Users' programs need these, so put them back").isEmpty();
  }

  @Test
  void nothingBecomesPublicUnnoticed() {
    assertThat(without(found, listed))
        .as("Hide these, or promise them for good: cp %s .", FOUND.toAbsolutePath())
        .isEmpty();
  }

  @Test
  void noPublicSignatureNamesAnInternalType() {
    assertThat(found).isNotEmpty().noneMatch(line -> line.contains(".internal."));
  }

  private static List<String> without(Collection<String> these, Collection<String> those) {
    return these.stream().filter(line -> !those.contains(line)).toList();
  }
}
