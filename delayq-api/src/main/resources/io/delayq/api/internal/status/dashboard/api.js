// Calls the server that served this page, with the token that the user signed in with.

/** Relative, so that the dashboard also works under a proxy's path. */
export const ROOT = new URL('../', import.meta.url);

const TOKEN = 'delayq.token';
const USUAL_PATIENCE_MS = 30_000;
const COUNTING_REST_MS = 250;

/** What an application that hosts the dashboard asks of a script's requests. */
const hostHeaders = { 'X-Requested-With': 'XMLHttpRequest' };

/** Tells of `signed-out`, and that something was `changed` from this page. */
export const events = new EventTarget();

export class Refusal extends Error {
  constructor(status, { detail, field }) {
    super(detail);
    this.status = status;
    this.field = field;
  }
}

/** Kept for this tab alone, and never in a cookie, so that no other site can have it sent. */
export function setToken(secret) {
  if (secret) sessionStorage.setItem(TOKEN, secret);
  else sessionStorage.removeItem(TOKEN);
}

export const hasToken = () => sessionStorage.getItem(TOKEN) !== null;

export const topicPath = (topic) => `v1/topics/${encodeURIComponent(topic)}`;
export const jobPath = ({ topic, id }) => `${topicPath(topic)}/jobs/${encodeURIComponent(id)}`;

/** A query string of the parameters that have a value. */
export function query(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  const text = given.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join('&');
  return text && `?${text}`;
}

export async function call(method, path, body, patienceMs) {
  const response = await send(method, path, body, patienceMs);
  return response.status === 204 ? undefined : response.json();
}

/** As {@link call}, but gives the response, for its status. */
export async function send(method, path, body, patienceMs = USUAL_PATIENCE_MS) {
  const secret = sessionStorage.getItem(TOKEN);
  const response = await fetch(new URL(path, ROOT), {
    method,
    headers: { ...hostHeaders, ...(secret && { Authorization: `Bearer ${secret}` }) },
    body: body && JSON.stringify(body),
    cache: 'no-store',
    signal: AbortSignal.timeout(patienceMs),
  }).catch(() => {
    throw new Refusal(0, { detail: 'the server does not answer' });
  });
  const [header, token] = response.headers.get('DelayQ-CSRF')?.split(' ') ?? [];
  if (token) hostHeaders[header] = token;
  // Only an application's login redirects, and loading the page afresh leads there.
  if (response.status === 401 || response.redirected) events.dispatchEvent(new Event('signed-out'));
  else if (response.ok) return response;
  const unexplained = { detail: `the server answered ${response.status}` };
  throw new Refusal(response.status, { ...unexplained, ...(await response.json().catch(() => {})) });
}

export const get = (path) => call('GET', path);

/** A loader of counts. In a large store the first takes a while, and until then has no topics. */
export const countsFrom =
  (path) =>
  async ({ isWanted }) => {
    let counts = await get(path);
    while (!counts.topics && isWanted()) {
      await new Promise((wake) => setTimeout(wake, COUNTING_REST_MS));
      counts = await get(path);
    }
    return counts;
  };

/** The job, or nothing if there is none. */
export async function findJob({ topic = '', id = '' }) {
  // The browser would resolve such a path to another route.
  if ([topic, id].some((part) => /^\.{0,2}$/.test(part))) return undefined;
  return get(jobPath({ topic, id })).catch((refusal) => {
    if (refusal.status !== 404) throw refusal;
  });
}

export const announceChange = () => events.dispatchEvent(new Event('changed'));
