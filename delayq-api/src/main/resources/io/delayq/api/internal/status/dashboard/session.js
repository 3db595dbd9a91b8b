// What the signed-in user may do, and sees.
/** @import { Session, Token } from './wire.js' */

/** @typedef {ReturnType<typeof mayOf>} May */

/**
 * What the frame gives every page.
 *
 * @typedef {{ parameters: Partial<Record<string, string>>, may: May }} PageProps
 */

/** @param {Session} session */
export function mayOf({ roles, token }) {
  const administer = roles.includes('admin');
  const seeAllGroups = !token?.groups;
  const seeBodies = token?.bodies ?? true;
  return {
    produce: administer || roles.includes('producer'),
    administer,
    configureTopics: administer && seeAllGroups,
    manageTokens: administer && seeAllGroups && seeBodies && !token?.topics && !token?.keys,
    seeAllGroups,
    seeBodies,
    /** A place for a job that the token accepts. */
    example: {
      topic: token?.topics?.[0]?.replace('*', 'orders') ?? 'orders',
      group: token?.groups?.[0]?.replace('*', 'acme'),
    },
  };
}

/** @param {Token} token */
export function scopeOf({ topics, groups, keys, bodies }) {
  const limits = [
    topics && `topics ${topics.join(', ')}`,
    groups && `groups ${groups.join(', ')}`,
    keys?.length && `keys ${keys.join(', ')}`,
    keys?.length === 0 && !topics && !groups && 'no keys',
    !bodies && 'no bodies',
  ];
  return limits.filter(Boolean).join('; ') || 'everything';
}

/** @param {Session} session */
export function whoIs({ roles, token }) {
  const role = roles.join(' and ');
  return token ? `${token.name} (${role}), who sees ${scopeOf(token)}` : role;
}
