/** Stands between every caller and the engine: holds it to its scope, and records its changes. */
@NullMarked
package io.delayq.internal.guard;

import org.jspecify.annotations.NullMarked;
