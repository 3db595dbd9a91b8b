/** Makes the followers of finished jobs and of batches. */
@NullMarked
package io.delayq.internal.follow;

import org.jspecify.annotations.NullMarked;
