/** DelayQ in a Spring Boot application. */
@NullMarked
package io.delayq.spring;

import org.jspecify.annotations.NullMarked;
