/** What runs in the process of a system that is being measured. */
@NullMarked
package io.delayq.benchmarks.entrant;

import org.jspecify.annotations.NullMarked;
