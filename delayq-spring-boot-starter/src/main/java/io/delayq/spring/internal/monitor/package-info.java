/** Health, metrics and traces. */
@NullMarked
package io.delayq.spring.internal.monitor;

import org.jspecify.annotations.NullMarked;
