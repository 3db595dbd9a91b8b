package io.delayq.cli.internal.settings;

import io.delayq.cli.internal.shell.TextFiles;
import io.delayq.input.InvalidInputException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.scanner.ScannerException;

/** A YAML file's nodes. Their values are text as it was written, not as YAML would type it. */
public record YamlText(String path, String text) {
  private static final String QUOTE_IT = "put quotes around a value that has punctuation";
  private static final String FORM = "write each setting as \"name: value\"";

  /** The documents that are not empty. */
  public List<MappingNode> documents() {
    // An alias is composed as a reference, so it is for whoever follows them to set a limit.
    LoaderOptions options = new LoaderOptions();
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    List<MappingNode> documents = new ArrayList<>();
    try {
      for (Node document : new Yaml(options).composeAll(new StringReader(text))) {
        if (document instanceof MappingNode mapping) {
          documents.add(mapping);
        } else if (!document.getTag().equals(Tag.NULL)) {
          throw new InvalidInputException(at(document), "not a setting; " + FORM);
        }
      }
    } catch (MarkedYAMLException e) {
      // The parser's own message quotes the file, passwords and all.
      // A token that never ended is noticed on a later line than the one to mend.
      boolean inToken = e instanceof ScannerException && e.getContextMark() != null;
      Mark mark = inToken ? e.getContextMark() : e.getProblemMark();
      throw new InvalidInputException(
          at(mark),
          "not valid YAML; " + FORM + ", use no tabs or no-break spaces, and " + QUOTE_IT);
    } catch (YAMLException e) {
      throw new InvalidInputException(path, "is not valid YAML: " + e.getMessage());
    }
    return documents;
  }

  /** Whether no value was written. */
  public static boolean isNull(Node value) {
    return value.getTag().equals(Tag.NULL) && value.getAnchor() == null;
  }

  /** Unquoted, the passwords {@code !abc} and {@code &abc} are a tag and an anchor on nothing. */
  public static String scalar(String origin, Node value) {
    if (value instanceof ScalarNode scalar
        && value.getTag().startsWith(Tag.PREFIX)
        && !value.getTag().equals(Tag.NULL)) {
      // It comes unseen with text from a web page, and YAML takes it as part of the value.
      if (scalar.isPlain() && scalar.getValue().startsWith("\u00A0")) {
        throw new InvalidInputException(origin, "starts with a no-break space; use a plain one");
      }
      return TextFiles.requireDecoded(origin, scalar.getValue());
    }
    throw new InvalidInputException(origin, "is not a plain value; " + QUOTE_IT);
  }

  /** The file and the line, to start a message with. */
  public String at(Node node) {
    return at(node.getStartMark());
  }

  private String at(Mark mark) {
    return path + ", line " + (mark.getLine() + 1) + ":";
  }
}
