const SIGNALS = ["SIGTERM", "SIGINT"] as const;
const stops = new Set<() => Promise<void>>();

/** Has SIGTERM and SIGINT call `stop`, until the returned function is called. */
export function stopOnSignal(stop: () => Promise<void>): () => void {
  if (stops.size === 0) for (const signal of SIGNALS) process.prependListener(signal, stopAll);
  stops.add(stop);
  return () => {
    stops.delete(stop);
    if (stops.size === 0) stopListening();
  };
}

function stopListening(): void {
  for (const signal of SIGNALS) process.off(signal, stopAll);
}

function stopAll(signal: NodeJS.Signals): void {
  stopListening();
  // Listening has kept the signal from ending the process. If nobody else will end it, we must.
  const alone = process.listenerCount(signal) === 0;
  void Promise.allSettled([...stops].map((stop) => stop())).then(() => {
    if (alone) process.kill(process.pid, signal);
  });
}
