package io.delayq.architecture;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.NodeList;

/**
 * The product's modules, as found in the checkout. A class belongs to the module that it was built
 * in, whatever its package, so neither a new package nor a new module escapes the rules.
 */
final class Modules {
  private static final Path ROOT = Path.of("").toAbsolutePath().getParent();

  static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importPaths(names().stream().filter(Modules::hasCode).map(Modules::classesOf).toList());

  private Modules() {}

  static List<String> names() {
    return select(ROOT, "/project/modules/module[starts-with(., 'delayq-')]");
  }

  static boolean hasCode(String module) {
    return Files.isDirectory(ROOT.resolve(module).resolve("src/main/java"));
  }

  /** The artifacts that a user of the module gets with it, by its own declaration. */
  static List<String> declaredBy(String module) {
    return select(
        ROOT.resolve(module),
        "/project/dependencies/dependency[not(scope='test' or scope='provided')]/artifactId");
  }

  static DescribedPredicate<JavaClass> in(Collection<String> modules) {
    return DescribedPredicate.describe(
        "in " + modules,
        type ->
            type.getBaseComponentType()
                .getSource()
                .map(source -> source.getUri())
                .filter(uri -> uri.getScheme().equals("file"))
                .map(Path::of)
                .filter(file -> modules.stream().map(Modules::classesOf).anyMatch(file::startsWith))
                .isPresent());
  }

  private static Path classesOf(String module) {
    return ROOT.resolve(module).resolve("target/classes");
  }

  private static List<String> select(Path directory, String xpath) {
    Path pom = directory.resolve("pom.xml");
    try {
      var document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(pom.toFile());
      NodeList nodes =
          (NodeList)
              XPathFactory.newInstance()
                  .newXPath()
                  .evaluate(xpath, document, XPathConstants.NODESET);
      return IntStream.range(0, nodes.getLength())
          .mapToObj(i -> nodes.item(i).getTextContent())
          .toList();
    } catch (Exception e) {
      throw new IllegalStateException("cannot read " + pom, e);
    }
  }
}
