/** The beans behind the test annotation. */
@NullMarked
package io.delayq.spring.internal.test;

import org.jspecify.annotations.NullMarked;
