// Calls the server that served this page, with the token that the user signed in with.

/** Relative, so that the dashboard also works under a proxy's path. */
export const ROOT = new URL('../', import.meta.url);

const TOKEN = 'delayq.token';
const USUAL_PATIENCE_MS = 30_000;
const COUNTING_REST_MS = 250;
const NODES_DIFFER_BY_MS = 60_000;
const DECODED = 'a proxy has decoded the / in this name; have it pass the path on as it came';

const newestCounts = new Map();

/** What an application that hosts the dashboard asks of a script's requests. */
const hostHeaders = { 'X-Requested-With': 'XMLHttpRequest' };

/** Tells of `signed-out`, and that something was `changed` from this page. */
export const events = new EventTarget();

export class Refusal extends Error {
  constructor(status, { detail, field = '', code = '' }) {
    super(detail);
    this.status = status;
    this.field = field;
    this.code = code;
    this.isLost = status === 0;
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

export const groupPath = ({ topic, group }) => `${topicPath(topic)}/groups/${encodeURIComponent(group)}`;
export const schedulePath = (name) => `v1/schedules/${encodeURIComponent(name)}`;

/** Names what is about to be made, so that sending it twice makes one. Plain HTTP has no `randomUUID`. */
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, '0')).join('');

/** A query string of the parameters that have a value. */
export function query(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  const text = given.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join('&');
  return text && `?${text}`;
}

export async function call(method, path, body, patienceMs) {
  const response = await send(method, path, body, patienceMs);
  return response.status === 204 ? undefined : response.json().catch(() => Promise.reject(silence(method, path)));
}

async function send(method, path, body, patienceMs = USUAL_PATIENCE_MS) {
  const secret = sessionStorage.getItem(TOKEN);
  const response = await fetch(new URL(path, ROOT), {
    method,
    headers: { ...hostHeaders, ...(secret && { Authorization: `Bearer ${secret}` }) },
    body: body && JSON.stringify(body),
    cache: 'no-store',
    signal: AbortSignal.timeout(patienceMs),
  }).catch(() => undefined);
  // A proxy answers so for a server that it has not heard from.
  if (!response || response.status === 502 || response.status === 504) throw silence(method, path);
  const [header, token] = response.headers.get('DelayQ-CSRF')?.split(' ') ?? [];
  if (token) hostHeaders[header] = token;
  // Only an application's login redirects, and loading the page afresh leads there.
  if (response.status === 401 || response.redirected) events.dispatchEvent(new Event('signed-out'));
  else if (response.ok) return response;
  const unexplained = { detail: `the server answered ${response.status}` };
  const problem = { ...unexplained, ...(await response.json().catch(() => {})) };
  if (/^(route_not_found|method_not_allowed)$/.test(problem.code) && /^[^?]*%2F/.test(path)) problem.detail = DECODED;
  throw new Refusal(response.status, problem);
}

function silence(method, path) {
  const changesNothing = method === 'GET' || /dryRun=|\/check$/.test(path);
  return new Refusal(0, { detail: `the server does not answer${changesNothing ? '' : ', so this may or may not have been done'}` });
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
    // Behind a load balancer, the next node may have older counts than those that are shown.
    const behindMs = Date.parse(newestCounts.get(path)?.countedAt) - Date.parse(counts.countedAt);
    if (!(behindMs > 0 && behindMs < NODES_DIFFER_BY_MS)) newestCounts.set(path, counts);
    return newestCounts.get(path);
  };

/** The job, or nothing if there is none. */
export async function findJob({ topic = '', id = '' }) {
  // The browser would resolve such a path to another route.
  if ([topic, id].some((part) => /^\.{0,2}$/.test(part))) return undefined;
  const job = await get(jobPath({ topic, id })).catch((refusal) => {
    if (refusal.code !== 'job_not_found') throw refusal;
  });
  if (job && job.id !== id) throw new Refusal(404, { detail: DECODED });
  return job;
}

export const announceChange = () => events.dispatchEvent(new Event('changed'));
