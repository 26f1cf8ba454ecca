R"js(
'use strict';
const byId = id => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);

// What the reader has chosen lives in the URL's fragment, so it survives a reload and can be sent.
const state = () => new URLSearchParams(location.hash.slice(1));
const chosen = key => state().get(key) ?? '';
function remember(changes) {
  const next = state();
  for (const [key, value] of Object.entries(changes))
    value ? next.set(key, value) : next.delete(key);
  history.replaceState(null, '', '#' + next);
}
function choose(changes) {
  remember(changes);
  render();
}

// All data reaches the document through here, as text nodes and attribute values, never as markup.
function fill(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes))
    key.startsWith('on') ? node[key] = value : node.setAttribute(key, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}
const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
const show = (id, ...children) => byId(id).replaceChildren(...children.flat().filter(Boolean));

const number = value => value.toLocaleString('en');
const compact = value => value.toLocaleString('en', {notation: 'compact'});
const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);
const distinct = values => [...new Set(values)].filter(Boolean);
const badge = word => html('span', {class: 'badge ' + word}, word);
const note = text => html('p', {class: 'note'}, text);

function duration(seconds) {
  const [size, unit] = [[86400, 'd'], [3600, 'h'], [60, 'min']].find(([size]) => seconds >= 2 * size)
    ?? [1, 's'];
  const amount = seconds / size;
  return `${+amount.toFixed(amount < 10 ? 1 : 0)} ${unit}`;
}

function menu(key, anyLabel, values) {
  const node = html('select',
    {id: 'choose-' + key, 'aria-label': key, onchange: () => choose({[key]: node.value})},
    html('option', {value: ''}, anyLabel),
    distinct([...values, chosen(key)]).map(value => html('option', {value}, value)));
  node.value = chosen(key);
  return node;
}

const searchBox = (key, placeholder) => html('input', {
  id: 'choose-' + key, type: 'search', placeholder, 'aria-label': placeholder, value: chosen(key),
  oninput: event => choose({[key]: event.target.value})});

function hasWords(text, key) {
  const lower = text.toLowerCase();
  return chosen(key).toLowerCase().split(/\s+/).every(word => lower.includes(word));
}

// Each series has a label, a class that colours it, and [seconds, count] points in order.
function chart(title, series, seconds) {
  const [left, right, top, bottom] = [34, 410, 8, 104];
  const most = Math.max(2, ...series.map(({points}) => points.at(-1)[1]));
  const unit = 2 * 10 ** Math.floor(Math.log10(most / 2));
  const ceiling = Math.ceil(most / unit) * unit;
  const x = time => left + (right - left) * time / seconds;
  const y = count => bottom - (bottom - top) * count / ceiling;
  return html('div', {class: 'card'},
    html('h3', {}, title, series.toReversed().map(({label, colour, points}) =>
      html('span', {class: colour}, `${label} ${number(points.at(-1)[1])}`))),
    svg('svg', {viewBox: '0 0 420 122', role: 'img', 'aria-label': title},
      [0, 0.5, 1].flatMap((share, index) => [
        svg('line', {x1: left, x2: right, y1: y(share * ceiling), y2: y(share * ceiling)}),
        svg('text', {x: left - 5, y: y(share * ceiling) + 3, 'text-anchor': 'end'},
          compact(share * ceiling)),
        svg('text', {x: x(share * seconds), y: 119, 'text-anchor': ['start', 'middle', 'end'][index]},
          duration(share * seconds))]),
      series.map(({colour, points}) => svg('polyline', {class: colour,
        points: points.map(([time, count]) => `${x(time).toFixed(1)},${y(count).toFixed(1)}`).join(' ')}))));
}

// Colours IR, MIR, PTX and AMDGPU assembly well enough to read. In PTX, `;` ends a statement.
function highlighted(code) {
  const tokens = new RegExp([
    /(?<comment>\/\/.*|(?<!\S);.*|^#.*)/,
    /(?<register>[%@$][\w.]+|\b[vsa](?:\d+\b|\[\d+:\d+\]))/,
    /(?<type>\b(?:i\d+|half|bfloat|float|double|ptr|void)\b)/,
    /(?<=^\s{0,8}|= )(?<keyword>[a-zA-Z][\w.]*)(?=[\s;]|$)/,
    /(?<literal>-?\b\d[\w.+]*)/].map(part => part.source).join('|'), 'gm');
  const pieces = [];
  let done = 0;
  for (const match of code.matchAll(tokens)) {
    const kind = Object.keys(match.groups).find(name => match.groups[name]);
    pieces.push(code.slice(done, match.index), html('span', {class: kind}, match[0]));
    done = match.index + match[0].length;
  }
  return [...pieces, code.slice(done)];
}
)js"
