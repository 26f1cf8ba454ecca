R"js(
const isNeverEntered = ([, reached]) => reached == 0;

function coverageFilters() {
  show('coverage-filters',
    menu('backend', 'Both back ends', data.coverage.map(group => group.backend).sort()),
    menu('only', 'All functions', ['never entered']),
    searchBox('function', 'Search passes and functions'));
}

function blockCells(name, reached, total, remark) {
  const filled = html('i', {style: `width: ${100 * reached / total}%`});
  return [html('code', {}, name), html('span', {class: reached ? 'dim' : 'never'}, remark),
    html('span', {class: 'bar'}, filled), html('span', {}, `${number(reached)} / ${number(total)}`)];
}

// There are thousands of functions, so a group's rows are made when it opens.
function coverageGroup(group, functions, startOpen) {
  const key = `${group.backend}.${group.name}`;
  const openKeys = () => chosen('open').split(',');
  const never = group.functions.filter(isNeverEntered).length;
  const summary = html('summary', {class: 'blocks'},
    blockCells([group.name, ' ', badge(group.backend)], group.reached, group.total,
      never ? `${never} of ${group.functions.length} never entered` : ''));
  const node = html('details', {}, summary);
  const addRows = () => node.replaceChildren(summary, ...functions.map(([name, reached, total]) =>
    html('div', {class: 'blocks'}, blockCells(name, reached, total, reached ? '' : 'never entered'))));
  summary.onclick = () => {
    addRows();
    const others = openKeys().filter(other => other != key);
    remember({open: distinct(node.open ? others : [...others, key]).join(',')});
  };
  node.open = startOpen || openKeys().includes(key);
  if (node.open)
    addRows();
  return node;
}

function renderCoverage() {
  if (!data.coverage.length)
    return show('coverage-list', note('No coverage yet: only lanefuzz fuzz measures it.'));
  const groups = data.coverage.filter(group => ['', group.backend].includes(chosen('backend')));
  const onlyNever = chosen('only');
  const listed = groups.map(group => [group, group.functions.filter(each =>
    (!onlyNever || isNeverEntered(each)) && hasWords(each[0], 'function'))])
    .filter(([, functions]) => functions.length);
  const fewEnough = sum(listed, ([, functions]) => functions.length) <= 200;
  const all = groups.flatMap(group => group.functions);
  show('coverage-list',
    note(`LLVM ${data.coverageLlvm}: reached ${number(sum(groups, group => group.reached))} of ` +
      `${number(sum(groups, group => group.total))} listed blocks, and never entered ` +
      `${number(all.filter(isNeverEntered).length)} of ${number(all.length)} functions. ` +
      'Most blocks missed first. R600, the new pass manager, templates and start-up code are not listed.'),
    listed.map(([group, functions]) => coverageGroup(group, functions, fewEnough)));
}
)js"
