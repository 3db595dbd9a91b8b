/** Debounced calls, and the runs that must wait for a running job. */
@NullMarked
package io.delayq.internal.debounce;

import org.jspecify.annotations.NullMarked;
