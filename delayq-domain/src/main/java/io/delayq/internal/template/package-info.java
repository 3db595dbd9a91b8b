/** Jobs that are kept to make others from: followers, and the jobs of schedules. */
@NullMarked
package io.delayq.internal.template;

import org.jspecify.annotations.NullMarked;
