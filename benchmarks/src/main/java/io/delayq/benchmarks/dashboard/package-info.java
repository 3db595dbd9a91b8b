/** Programs that measure the dashboard over a large store. */
@NullMarked
package io.delayq.benchmarks.dashboard;

import org.jspecify.annotations.NullMarked;
