R"js(
const verdicts = ['wrong-code', 'crash', 'hang', 'verifier', 'assembler', 'checker'];
const statuses = ['new', 'known', 'planted', 'fixed'];
const statusOf = f => f.fixed_in ? 'fixed' : f.plant ? 'planted' : f.known ? 'known' : 'new';
const targetOf = f => f.target || f.backend;

const columns = {
  verdict: {key: f => verdicts.indexOf(f.verdict), cell: f => badge(f.verdict)},
  cause: {key: f => f.signature, cell: f => (f.minor ? '(minor) ' : '') + f.signature},
  target: {key: targetOf},
  pass: {key: f => f.pass, cell: f => html('span', {title: f.pass}, f.pass)},
  status: {key: f => statuses.indexOf(statusOf(f)), cell: f => badge(statusOf(f))},
  hits: {key: f => f.hits, cell: f => compact(f.hits)},
  found: {key: f => f.first_seen, cell: f => data.runs ? duration(f.clock) : ''},
};

const filters = {
  verdict: {any: 'All verdicts', valuesOf: f => [f.verdict]},
  target: {any: 'All targets', valuesOf: f => [f.backend, f.target]},
  pass: {any: 'All passes', valuesOf: f => [f.pass]},
  status: {any: 'Any status', valuesOf: f => [statusOf(f)]},
};

const collator = new Intl.Collator('en', {numeric: true});
const compare = (a, b) => typeof a == 'number' ? a - b : collator.compare(a, b);

function sortOrder() {
  const name = chosen('sort').replace(/^-/, '');
  return {name: Object.hasOwn(columns, name) ? name : 'verdict', down: chosen('sort')[0] == '-'};
}

function listedFindings() {
  const {name, down} = sortOrder(), {key} = columns[name];
  let findings = data.findings.filter(f => hasWords(`${f.signature} ${f.message} ${f.id}`, 'q'));
  for (const [filter, {valuesOf}] of Object.entries(filters))
    if (chosen(filter))
      findings = findings.filter(f => valuesOf(f).includes(chosen(filter)));
  return findings.sort((a, b) => a.minor - b.minor || (down ? -1 : 1) * compare(key(a), key(b)));
}

const selectedOf = findings => findings.find(f => f.id == chosen('id')) ?? findings[0];

function findingFilters() {
  const menus = Object.entries(filters).map(([key, {any, valuesOf}]) =>
    menu(key, any, data.findings.flatMap(valuesOf).sort(compare)));
  show('finding-filters', menus, searchBox('q', 'Search'));
}

function findingTable(findings, selected) {
  const order = sortOrder();
  const heading = name => html('th',
    name == order.name ? {'aria-sort': order.down ? 'descending' : 'ascending'} : {},
    html('button', {id: 'sort-' + name,
      onclick: () => choose({sort: name == order.name && !order.down ? '-' + name : name})}, name));
  const row = f => html('tr',
    {'data-id': f.id, 'aria-selected': f == selected, class: f.minor ? 'minor' : '',
     onclick: () => choose({id: f.id})},
    Object.entries(columns).map(([name, {key, cell = key}]) => html('td', {class: name}, cell(f))));
  return html('table', {}, html('thead', {}, html('tr', {}, Object.keys(columns).map(heading))),
    html('tbody', {}, findings.map(row)));
}

// The clipboard interface is missing where the page is served over plain HTTP.
async function copy(text, button) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const area = document.body.appendChild(html('textarea', {}, text));
    area.select();
    copied = document.execCommand('copy');
    area.remove();
  }
  button.textContent = copied ? 'Copied' : 'Not allowed: open report.md';
}

const pane = (id, title, content) =>
  html('div', {class: 'pane'}, html('h3', {}, title), html('pre', {id}, content));

// A report's code blocks are the command, the case and what the compiler printed.
const logOf = f => [...(f.report ?? '').matchAll(/^(`{3,}).*\n([^]*?)^\1$/gm)][2]?.[2] ?? '';

function listings(f) {
  if (f.reduced === undefined)
    return note('To keep this page small, the text of this finding is only in its files.');
  const output = f.emitted ? pane('emitted', 'Emitted code', highlighted(f.emitted))
    : pane('log', f.verdict == 'assembler' ? 'Assembler output' : 'Compiler output', logOf(f));
  return html('div', {class: 'beside'},
    pane('reduced', f.extension == 'mir' ? 'Reduced MIR' : 'Reduced IR', highlighted(f.reduced)),
    output);
}

function findingDetail(f) {
  const link = name => html('a', {href: `findings/${encodeURIComponent(f.id)}/${name}`}, name);
  const warnings = [
    f.plant && `This is no fault of LLVM's: it comes from --plant ${f.plant}.`,
    f.fixed_in && `LLVM ${f.fixed_in} no longer shows this.`,
    f.known && `Known as ${f.known}.`,
    f.baseline == 'regression' && 'A regression: the baseline llc does not show it.'];
  const facts = [targetOf(f), f.pass, f.llvm && 'LLVM ' + f.llvm,
                 number(f.hits) + (f.hits == 1 ? ' hit' : ' hits')];
  return [
    html('div', {class: 'row'}, badge(f.verdict), badge(statusOf(f)), f.minor && badge('minor'),
      html('span', {class: 'dim'}, facts.filter(Boolean).join(' \u00b7 ')),
      f.report && html('button', {id: 'copy', onclick: event => copy(f.report, event.target)},
        'Copy report')),
    html('h2', {}, f.signature),
    ...warnings.map(text => text && html('p', {class: 'warning'}, text)),
    pane('message', f.verdict == 'wrong-code' ? 'Failing values' : 'Message', f.message),
    listings(f),
    f.variants?.length && pane('variants', 'Also seen as', f.variants.join('\n')),
    html('div', {class: 'row'}, link('report.md'),
      ['test', 'reduced', 'original'].map(stem => link(`${stem}.${f.extension}`)))];
}

function renderFindings() {
  const findings = listedFindings(), selected = selectedOf(findings);
  show('finding-list', selected ? findingTable(findings, selected)
    : note(data.findings.length ? 'No finding passes these filters.' : 'No findings.'));
  byId('detail').hidden = !selected;
  show('detail', selected && findingDetail(selected));
}

function stepThroughFindings(event) {
  const step = {j: 1, k: -1}[event.key];
  if (!step || event.ctrlKey || event.metaKey || event.target.matches('input, select'))
    return;
  const findings = listedFindings();
  const next = findings[findings.indexOf(selectedOf(findings)) + step];
  if (!next || byId('findings').hidden)
    return;
  choose({id: next.id});
  document.querySelector('tr[aria-selected=true]').scrollIntoView({block: 'nearest'});
}
)js"
