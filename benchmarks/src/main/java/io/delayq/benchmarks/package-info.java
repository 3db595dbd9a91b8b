/** What {@code bin/bench} runs. docs/benchmarking.md gives the method. */
@NullMarked
package io.delayq.benchmarks;

import org.jspecify.annotations.NullMarked;
