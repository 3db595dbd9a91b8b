/** The record of who changed what. */
@NullMarked
package io.delayq.internal.audit;

import org.jspecify.annotations.NullMarked;
