/** Delivers jobs to their URLs. */
@NullMarked
package io.delayq.http.internal.delivery;

import org.jspecify.annotations.NullMarked;
