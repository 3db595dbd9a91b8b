package io.delayq.benchmarks.entrant;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Takes orders from the harness, a line of words each, and answers with a line of figures. */
final class Orders {
  @FunctionalInterface
  interface Obeyer {
    double[] obey(String verb, List<String> arguments) throws Exception;
  }

  private Orders() {}

  /** Ends the process with the first failure, or when the harness has gone. */
  static void serve(Obeyer obeyer) {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try {
      for (String line = input.readLine(); line != null; line = input.readLine()) {
        List<String> words = List.of(line.split(" ", -1));
        double[] figures = obeyer.obey(words.get(0), words.subList(1, words.size()));
        System.out.println(
            "="
                + DoubleStream.of(figures)
                    .mapToObj(each -> " " + each)
                    .collect(Collectors.joining()));
      }
      System.exit(0);
    } catch (Exception e) {
      System.getLogger(Orders.class.getName()).log(System.Logger.Level.ERROR, "An order failed", e);
      System.exit(1);
    }
  }
}
