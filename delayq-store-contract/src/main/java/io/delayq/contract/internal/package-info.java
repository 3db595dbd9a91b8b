/** What the contract shares with DelayQ's other tests. Not public API. */
@NullMarked
package io.delayq.contract.internal;

import org.jspecify.annotations.NullMarked;
