/** Other queues, each with the best settings that we found. */
@NullMarked
package io.delayq.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
