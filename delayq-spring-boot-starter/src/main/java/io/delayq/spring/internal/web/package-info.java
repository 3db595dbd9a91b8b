/** The API and the dashboard as a servlet. */
@NullMarked
package io.delayq.spring.internal.web;

import org.jspecify.annotations.NullMarked;
