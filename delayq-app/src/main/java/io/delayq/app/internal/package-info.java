/** What the server shares with its tests and benchmarks. Not public API. */
@NullMarked
package io.delayq.app.internal;

import org.jspecify.annotations.NullMarked;
