/** The lines of an export. */
@NullMarked
package io.delayq.http.internal.export;

import org.jspecify.annotations.NullMarked;
