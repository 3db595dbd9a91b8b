/** Enqueues, edits and erasure. */
@NullMarked
package io.delayq.internal.write;

import org.jspecify.annotations.NullMarked;
