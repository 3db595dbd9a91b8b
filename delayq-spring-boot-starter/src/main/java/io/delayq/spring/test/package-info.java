/** Testing an application's jobs without waiting for them. */
@NullMarked
package io.delayq.spring.test;

import org.jspecify.annotations.NullMarked;
