/** Finding the annotated methods, and running them. */
@NullMarked
package io.delayq.spring.internal.handler;

import org.jspecify.annotations.NullMarked;
