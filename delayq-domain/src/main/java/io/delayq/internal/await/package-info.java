/** Callers who wait for a job to finish. */
@NullMarked
package io.delayq.internal.await;

import org.jspecify.annotations.NullMarked;
