/** Stored tokens, and this node's copy of them. */
@NullMarked
package io.delayq.internal.token;

import org.jspecify.annotations.NullMarked;
