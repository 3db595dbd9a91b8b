package io.delayq.cli.internal.settings;

import io.delayq.cli.internal.shell.TextFiles;
import io.delayq.input.InvalidInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * Settings from a YAML file. Values are taken as written, not as YAML would type them, so {@code
 * off} stays a word and the password {@code 0123} keeps its zero.
 */
record YamlFile(String path, List<Setting<?>> known) {
  Map<Setting<?>, RawValue> read() {
    Map<Setting<?>, RawValue> given = new LinkedHashMap<>();
    YamlText yaml = new YamlText(path, TextFiles.read(Settings.CONFIG.name(), path));
    for (NodeTuple entry :
        yaml.documents().stream().flatMap(each -> each.getValue().stream()).toList()) {
      Node key = entry.getKeyNode();
      Setting<?> setting = setting(yaml, key);
      String origin = yaml.at(key) + " " + setting.name();
      List<String> texts = texts(origin, entry.getValueNode());
      boolean isSet = !texts.isEmpty() || entry.getValueNode() instanceof SequenceNode;
      if (isSet && given.put(setting, new RawValue(origin, texts)) != null) {
        throw new InvalidInputException(origin, "is set twice; keep one");
      }
    }
    return given;
  }

  private Setting<?> setting(YamlText yaml, Node key) {
    String name = key instanceof ScalarNode scalar ? scalar.getValue() : "";
    List<String> names = known.stream().map(Setting::name).toList();
    if (!names.contains(name)) {
      throw new InvalidInputException(yaml.at(key), Typos.unknown("key", name, names));
    }
    return known.get(names.indexOf(name));
  }

  private static List<String> texts(String origin, Node value) {
    if (value instanceof SequenceNode list) {
      return list.getValue().stream().map(item -> YamlText.scalar(origin, item)).toList();
    }
    return YamlText.isNull(value) ? List.of() : List.of(YamlText.scalar(origin, value));
  }
}
