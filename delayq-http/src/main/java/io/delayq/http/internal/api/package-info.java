/** The HTTP API. {@code Routes} lists all that it serves. */
@NullMarked
package io.delayq.http.internal.api;

import org.jspecify.annotations.NullMarked;
