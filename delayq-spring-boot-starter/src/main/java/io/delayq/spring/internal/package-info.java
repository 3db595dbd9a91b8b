/** The starter's properties, and the node that it makes from them. */
@NullMarked
package io.delayq.spring.internal;

import org.jspecify.annotations.NullMarked;
