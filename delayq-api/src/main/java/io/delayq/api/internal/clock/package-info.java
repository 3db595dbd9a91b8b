/** A clock that tests move over HTTP. */
@NullMarked
package io.delayq.api.internal.clock;

import org.jspecify.annotations.NullMarked;
