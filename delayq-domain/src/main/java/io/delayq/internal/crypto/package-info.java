/** Encryption, as one layer between the engine and any store. */
@NullMarked
package io.delayq.internal.crypto;

import org.jspecify.annotations.NullMarked;
