/** Who may see and change what: scopes, stored tokens, and the audit of changes. */
@NullMarked
package io.delayq.access;

import org.jspecify.annotations.NullMarked;
