package io.delayq.spring;

import io.delayq.access.Role;
import io.delayq.access.Scope;
import java.util.Set;
import org.springframework.security.core.Authentication;

/**
 * What a signed-in user may do in the embedded API and dashboard. Define such a bean to give users
 * scopes, or to take their roles from something other than authorities.
 */
@FunctionalInterface
public interface DashboardAccess {
  /** The user's roles. One who has none is refused. */
  Set<Role> roles(Authentication user);

  /** What the user may see and change. */
  default Scope scope(Authentication user) {
    return Scope.everything();
  }
}
