package io.delayq.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;

import com.tngtech.archunit.core.domain.JavaClass;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** What users can compile against, as {@code javap} prints it: a line for each type and member. */
final class PublicApi {
  /** These say how a method is made, and nothing to its callers. */
  private static final Pattern NOISE = Pattern.compile("\\b(public|synchronized) | \\{$|;$");

  private PublicApi() {}

  /** A member's line starts with its type's name, so that each line can be read alone. */
  static SortedSet<String> lines() {
    List<JavaClass> types =
        Modules.CLASSES.that(not(Modules.in(List.of("delayq-app")))).stream()
            .filter(PublicApi::isVisible)
            .toList();
    SortedSet<String> lines = new TreeSet<>();
    int index = 0;
    for (String line : javap(types)) {
      if (line.equals("}")) {
        index++;
      } else {
        lines.add(types.get(index).getName() + ": " + line);
      }
    }
    return lines;
  }

  private static boolean isVisible(JavaClass type) {
    return (type.getModifiers().contains(PUBLIC) || type.getModifiers().contains(PROTECTED))
        && !type.isAnonymousClass()
        && !type.isLocalClass()
        && !(type.getPackageName() + ".").contains(".internal.")
        && type.getEnclosingClass().map(PublicApi::isVisible).orElse(true);
  }

  private static List<String> javap(List<JavaClass> types) {
    StringWriter printed = new StringWriter();
    PrintWriter out = new PrintWriter(printed);
    String[] arguments =
        Stream.concat(
                Stream.of("-protected", "-constants"),
                types.stream().map(type -> type.getSource().orElseThrow().getUri().toString()))
            .toArray(String[]::new);
    if (ToolProvider.findFirst("javap").orElseThrow().run(out, out, arguments) != 0) {
      throw new IllegalStateException("javap failed: " + printed);
    }
    return printed
        .toString()
        .lines()
        .map(String::strip)
        .filter(line -> !line.startsWith("Compiled from"))
        .map(line -> NOISE.matcher(line).replaceAll("").replace("java.lang.", ""))
        .toList();
  }
}
