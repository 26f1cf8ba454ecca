R"js(
const lastSample = data.samples.at(-1);
const counted = data.findings.filter(f => !f.minor);
const isLive = Date.now() < 1000 * data.liveUntil;

function totals() {
  const figure = (value, label) => html('p', {}, html('b', {}, value), label);
  const byVerdict = Object.entries(lastSample?.verdicts ?? {})
    .map(([verdict, count]) => `${number(count)} ${verdict}`).join('\n');
  return html('div', {class: 'card', id: 'totals'},
    figure(number(counted.length), counted.length == 1 ? 'finding' : 'findings'),
    figure(number(counted.filter(f => statusOf(f) == 'new').length), 'new'),
    figure(number(data.findings.length - counted.length), 'minor'),
    lastSample && [fill(figure(compact(lastSample.programs), 'programs'), {title: byVerdict}, []),
                   figure(duration(lastSample.seconds), 'of fuzzing')],
    figure(number(data.pending), 'await triage'),
    data.setAside && figure(number(data.setAside), 'set aside by the baseline'));
}

function charts() {
  const seconds = lastSample?.seconds;
  if (!seconds)
    return [];
  const blocks = Object.keys(lastSample.blocks).map(backend => ({label: backend, colour: backend,
    points: data.samples.map(sample => [sample.seconds, sample.blocks[backend] ?? 0])}));
  const steps = findings => [[0, 0],
    ...findings.map(f => Math.min(f.clock, seconds)).sort(compare)
      .flatMap((time, before) => [[time, before], [time, before + 1]]),
    [seconds, findings.length]];
  return [chart('Blocks reached', blocks, seconds), chart('Findings', [
    {label: 'all', colour: 'all', points: steps(counted)},
    {label: 'wrong code', colour: 'wrong-code',
     points: steps(counted.filter(f => f.verdict == 'wrong-code'))}], seconds)];
}

function render() {
  const tab = chosen('tab') == 'coverage' ? 'coverage' : 'findings', focus = document.activeElement.id;
  show('tabs', ['Findings', 'Coverage'].map(label => {
    const name = label.toLowerCase();
    byId(name).hidden = name != tab;
    return html('button',
      {id: 'tab-' + name, 'aria-pressed': name == tab, onclick: () => choose({tab: name})}, label);
  }));
  tab == 'coverage' ? renderCoverage() : renderFindings();
  byId(focus)?.focus({preventScroll: true});
}

function renderAll() {
  findingFilters();
  coverageFilters();
  render();
}

// Waits for the reader to pause, and carries the scroll positions over.
function reloadWhileLive() {
  const scrollers = () => [document.scrollingElement, ...document.querySelectorAll('.scroll, pre')];
  const saved = history.state;
  scrollers().forEach((node, index) => node.scrollTo(...saved?.scroll[index] ?? [0, 0]));
  byId(saved?.focus)?.focus({preventScroll: true});
  if (!isLive)
    return;
  let lastUse = Date.now();
  for (const type of ['keydown', 'pointerdown', 'wheel'])
    addEventListener(type, () => lastUse = Date.now(), {passive: true});
  setInterval(() => {
    if (Date.now() - lastUse < 10000 || String(getSelection()))
      return;
    lastUse = Date.now();
    // Without this, a finding that arrives at the top of the list would take the selection.
    remember({id: selectedOf(listedFindings())?.id});
    history.replaceState({focus: document.activeElement.id,
      scroll: scrollers().map(node => [node.scrollLeft, node.scrollTop])}, '');
    location.reload();
  }, 1000);
}

document.title = `${data.name}: lanefuzz`;
show('name', data.name);
show('status', isLive && badge('live'), ' Written ' + new Date(1000 * data.written).toLocaleString());
show('overview', totals(), charts());
renderAll();
addEventListener('hashchange', renderAll);
addEventListener('keydown', stepThroughFindings);
reloadWhileLive();
)js"
