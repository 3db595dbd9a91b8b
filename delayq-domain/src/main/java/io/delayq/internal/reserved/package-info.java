/** The engine's own rows, and the intents from which any node finishes a write of several. */
@NullMarked
package io.delayq.internal.reserved;

import org.jspecify.annotations.NullMarked;
