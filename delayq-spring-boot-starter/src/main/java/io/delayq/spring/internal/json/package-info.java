/** Bodies through the application's own mapper. */
@NullMarked
package io.delayq.spring.internal.json;

import org.jspecify.annotations.NullMarked;
