/** What {@code bin/bench} runs. docs/performance.md gives the method. */
@NullMarked
package io.delayq.benchmarks;

import org.jspecify.annotations.NullMarked;
