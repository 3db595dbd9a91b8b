/** A node's metrics: for Prometheus, and the last minutes' for the dashboard. */
@NullMarked
package io.delayq.http.internal.metrics;

import org.jspecify.annotations.NullMarked;
