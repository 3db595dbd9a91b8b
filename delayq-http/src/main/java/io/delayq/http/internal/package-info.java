/** The server's HTTP adapters, and here what they share. None of it is public API. */
@NullMarked
package io.delayq.http.internal;

import org.jspecify.annotations.NullMarked;
