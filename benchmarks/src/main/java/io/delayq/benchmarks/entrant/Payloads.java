package io.delayq.benchmarks.entrant;

/** Bodies of one size, each of which starts with its job's number. */
public final class Payloads {
  private static final int BYTES = 100;

  private Payloads() {}

  public static String of(int number) {
    String digits = Integer.toString(number);
    return digits + " ".repeat(BYTES - digits.length());
  }

  public static int numberIn(String payload) {
    return Integer.parseInt(payload, 0, payload.indexOf(' '), 10);
  }
}
