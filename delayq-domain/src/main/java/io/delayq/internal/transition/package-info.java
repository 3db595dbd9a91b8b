/** {@code Transitions}, through which every job's next row is written. */
@NullMarked
package io.delayq.internal.transition;

import org.jspecify.annotations.NullMarked;
