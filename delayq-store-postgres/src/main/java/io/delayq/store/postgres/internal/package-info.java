/** What the store shares with {@code delayq import-legacy}. Not public API. */
@NullMarked
package io.delayq.store.postgres.internal;

import org.jspecify.annotations.NullMarked;
