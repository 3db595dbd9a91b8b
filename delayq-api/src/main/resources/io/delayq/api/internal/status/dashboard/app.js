// The frame around every page: who is signed in, which page is shown, and whether the store is up.
import { ROOT, events, get, setToken } from './api.js';
import { AuditTrail } from './audit.js';
import { GroupPage } from './group.js';
import { useHeartbeat } from './heartbeat.js';
import { HostsPage } from './hosts.js';
import { JobPage } from './job.js';
import { JobsPage } from './jobs.js';
import { failures, usePolled } from './live.js';
import { NewJobPage } from './new-job.js';
import { NodesPage } from './nodes.js';
import { OverviewPage } from './overview.js';
import { html, render, useEffect, useErrorBoundary, useRef, useState } from './preact.js';
import { link, useRoute } from './router.js';
import { ScheduleFormPage } from './schedule-form.js';
import { SchedulePage } from './schedule.js';
import { SchedulesPage } from './schedules.js';
import { SearchBox, SearchPage } from './search.js';
import { mayOf, whoIs } from './session.js';
import { GroupLimitsPage, TopicSettingsPage } from './settings.js';
import { SignIn } from './sign-in.js';
import { ThemeSwitch } from './theme.js';
import { NewTokenPage, TokensPage } from './tokens.js';
import { TopicsPage } from './topic-list.js';
import { TopicPage } from './topic.js';
import { Forbidden, Pending } from './widgets.js';

const PAGES = new Map([
  ['overview', { title: 'Overview', view: OverviewPage, inMenu: true }],
  ['topics', { title: 'Topics', view: TopicsPage, inMenu: true }],
  ['jobs', { title: 'Jobs', view: JobsPage, inMenu: true }],
  ['schedules', { title: 'Schedules', view: SchedulesPage, inMenu: true }],
  ['hosts', { title: 'Hosts', view: HostsPage, inMenu: true, needs: 'seeAllGroups' }],
  ['nodes', { title: 'Nodes', view: NodesPage, inMenu: true }],
  ['audit', { title: 'Audit', view: AuditTrail, inMenu: true, needs: 'administer' }],
  ['tokens', { title: 'Tokens', view: TokensPage, inMenu: true, needs: 'manageTokens' }],
  ['topic', { title: 'Topic', view: TopicPage, under: 'topics' }],
  ['topic-settings', { title: 'Settings', view: TopicSettingsPage, under: 'topics', needs: 'configureTopics' }],
  ['group', { title: 'Group', view: GroupPage, under: 'topics' }],
  ['group-limits', { title: 'Limits', view: GroupLimitsPage, under: 'topics', needs: 'administer' }],
  ['job', { title: 'Job', view: JobPage, under: 'jobs' }],
  ['new', { title: 'Add a job', view: NewJobPage, needs: 'produce' }],
  ['schedule', { title: 'Schedule', view: SchedulePage, under: 'schedules' }],
  ['edit-schedule', { title: 'Edit a schedule', view: ScheduleFormPage, under: 'schedules', needs: 'administer' }],
  ['new-token', { title: 'Make a token', view: NewTokenPage, under: 'tokens', needs: 'manageTokens' }],
  ['search', { title: 'Search', view: SearchPage }],
]);

const Brand = () => html`
  <a class="brand" href=${link('overview')}>
    <img src=${new URL('dashboard/icon.svg', ROOT)} alt="" /><span>DelayQ</span>
  </a>`;

function App() {
  const { data: session, error } = usePolled('session', () => get('v1/session'), 30_000);
  if (!session) return html`<${Pending} error=${error} />`;
  if (session.roles.length === 0) return html`<${SignIn}><${Brand} /><//>`;
  return html`<${Frame} session=${session} />`;
}

function Frame({ session }) {
  const { page, parameters } = useRoute();
  const { node, isSilent } = useHeartbeat();
  const { title, view, needs, under = page } = PAGES.get(page) ?? PAGES.get('overview');
  const may = mayOf(session);
  const main = useRef();
  useTicks();
  useEffect(() => {
    document.title = `${title} · DelayQ`;
    if (!main.current.contains(document.activeElement)) main.current.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [page]);
  return html`
    <header class="top">
      <${Brand} />
      <nav aria-label="Pages">
        ${[...PAGES]
          .filter(([, each]) => each.inMenu && (may[each.needs] ?? true))
          .map(
            ([name, each]) =>
              html`<a href=${link(name)} aria-current=${name === under ? 'page' : undefined}>${each.title}</a>`,
          )}
      </nav>
      <${SearchBox} text=${page === 'search' ? parameters.q : ''} />
      <div class="tools">
        ${may.produce &&
        html`<a class="button primary" href=${link('new', { topic: parameters.topic })}>Add a job</a>`}
        <${ThemeSwitch} />
        ${session.tokensRequired && html`<a href=${link('overview')} onClick=${signOut}>Sign out</a>`}
      </div>
    </header>
    <main ref=${main} tabindex="-1">
      <${Contained} key=${page}><${(may[needs] ?? true) ? view : Forbidden} parameters=${parameters} node=${node} may=${may} /><//>
    </main>
    <footer class="bottom">
      ${node && `DelayQ ${node.version} on ${node.store} · node ${node.name}`}
      ${session.tokensRequired && ` · signed in as ${whoIs(session)}`}
    </footer>
    <${Outage} node=${node} isSilent=${isSilent} />`;
}

/** A fault in one page would otherwise stop the drawing of all. */
function Contained({ children }) {
  const [error] = useErrorBoundary((error) => console.error(error));
  return error ? html`<${Pending} error=${error} />` : children;
}

function Outage({ node, isSilent }) {
  const [failure] = failures.values();
  const [title, detail] = isSilent
    ? ['The server does not answer.']
    : node?.ready === false
      ? ['The store is down.', 'This node cannot reach it, so it takes and runs no jobs.']
      : [failure && 'Not refreshed:', `${failure?.message}.`];
  return title && html`<p class="outage" role="alert"><strong>${title}</strong> ${detail} What you see may be out of date.</p>`;
}

/** Draws the page each second, which keeps its relative times true. */
function useTicks() {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), 1000);
    return () => clearInterval(timer);
  }, []);
}

/** Loading the page afresh leaves nothing in it of what the token showed. */
function signOut() {
  setToken('');
  location.reload();
}

/** The second half of a double click would act on a job that the first has just run. */
function ignoreRepeats(event) {
  if (event.detail > 1 && event.target.closest('button')) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener('click', ignoreRepeats, { capture: true });
events.addEventListener('signed-out', signOut);
render(html`<${App} />`, document.getElementById('app'));
