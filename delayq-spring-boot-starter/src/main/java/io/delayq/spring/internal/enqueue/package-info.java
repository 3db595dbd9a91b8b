/** Enqueueing with the current transaction. */
@NullMarked
package io.delayq.spring.internal.enqueue;

import org.jspecify.annotations.NullMarked;
