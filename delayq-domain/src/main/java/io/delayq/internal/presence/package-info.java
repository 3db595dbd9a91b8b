/** Which nodes are alive. */
@NullMarked
package io.delayq.internal.presence;

import org.jspecify.annotations.NullMarked;
