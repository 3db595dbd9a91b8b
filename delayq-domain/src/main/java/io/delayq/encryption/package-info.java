/** Encrypts what jobs carry before a store sees it. */
@NullMarked
package io.delayq.encryption;

import org.jspecify.annotations.NullMarked;
