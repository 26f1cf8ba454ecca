R"css(
:root {
  color-scheme: light dark;
  --page: #f4f5f7; --card: #fff; --code: #f8f9fb; --line: #dde1e6; --text: #1b2028; --dim: #5f6976;
  --accent: #1f5fd1; --chosen: #e6eefc; --red: #c4271f; --orange: #b05a00; --purple: #7a3fc4;
  --green: #1d7a3c; --teal: #0b7480;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #101318; --card: #191d24; --code: #13161c; --line: #2d343f; --text: #dfe4ea;
    --dim: #939eac; --accent: #7cadff; --chosen: #1f2d47; --red: #ff8178; --orange: #f0ac57;
    --purple: #c3a0ff; --green: #6ccb87; --teal: #5ccbd6;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  margin: 0; padding: 0 20px 20px; background: var(--page); color: var(--text);
  font: 13px/1.45 system-ui, sans-serif;
}
a { color: var(--accent); }
h1, h2, h3, p { margin: 0; }
h1 { font-size: 17px; }
h1 span { font-weight: 400; color: var(--dim); }
h2 { font: 600 14px/1.4 var(--mono); overflow-wrap: anywhere; }
h3 { font-size: 12px; font-weight: 600; color: var(--dim); margin-bottom: 4px; }
header { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 24px; padding: 12px 0; }
#status { margin-left: auto; color: var(--dim); }
button, select, input {
  font: inherit; color: inherit; background: var(--card); padding: 4px 8px;
  border: 1px solid var(--line); border-radius: 6px;
}
button, summary, tbody tr { cursor: pointer; }
nav button { margin-right: 6px; padding: 4px 12px; }
nav [aria-pressed=true], #copy { border-color: var(--accent); color: var(--accent); }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 8px; min-width: 0; }
.dim, .minor { color: var(--dim); }
.note { padding: 10px 12px; color: var(--dim); }

#overview { display: flex; flex-wrap: wrap; gap: 12px; margin-bottom: 12px; }
#overview .card { flex: 1 1 300px; padding: 10px 12px; }
#totals { display: grid; grid-template-columns: repeat(3, auto); gap: 8px 12px; align-content: space-around; }
#totals b { display: block; font-size: 20px; color: var(--text); }
#totals p { color: var(--dim); }
h3 span { float: right; margin-left: 12px; }
svg { display: block; width: 100%; max-height: 170px; }
svg text { fill: var(--dim); font-size: 10px; }
svg line { stroke: var(--line); }
svg polyline { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; }

#findings { display: grid; grid-template-columns: minmax(0, 10fr) minmax(0, 11fr); gap: 12px; align-items: start; }
@media (max-width: 1100px) { #findings { grid-template-columns: minmax(0, 1fr); } }
.filters { display: flex; flex-wrap: wrap; gap: 6px; padding: 10px 12px; border-bottom: 1px solid var(--line); }
.filters input { flex: 1; min-width: 80px; width: 80px; }
.filters select { max-width: 170px; }
.scroll { max-height: 72vh; overflow: auto; }
table { width: 100%; border-collapse: collapse; }
th { position: sticky; top: 0; background: var(--card); text-align: left; }
th button { border: 0; padding: 0; color: var(--dim); font-weight: 600; white-space: nowrap; }
th[aria-sort=ascending] button::after { content: " \2191"; }
th[aria-sort=descending] button::after { content: " \2193"; }
th, td { padding: 5px 7px; vertical-align: baseline; }
th:first-child, td:first-child { padding-left: 12px; }
td { border-top: 1px solid var(--line); white-space: nowrap; font-size: 12px; }
td.cause { width: 45%; min-width: 120px; white-space: normal; overflow-wrap: anywhere; }
td.pass { max-width: 120px; overflow: hidden; text-overflow: ellipsis; }
td.hits, td.found { text-align: right; font-variant-numeric: tabular-nums; }
tbody tr:hover, summary:hover { background: var(--code); }
tbody tr[aria-selected=true] { background: var(--chosen); }
.badge {
  padding: 1px 7px; border-radius: 9px; font-size: 11px; font-weight: 600; white-space: nowrap;
  background: color-mix(in srgb, currentColor 13%, transparent);
}
.wrong-code, .amdgpu, .never { color: var(--red); }
.crash, .hang, .literal { color: var(--orange); }
.verifier, .assembler, .planted, .keyword { color: var(--purple); }
.checker, .type { color: var(--teal); }
.new, .all, .register { color: var(--accent); }
.nvptx, .fixed, .live { color: var(--green); }
.known, .comment { color: var(--dim); }

#detail { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; padding: 12px; }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 10px; }
#copy { margin-left: auto; }
.warning { padding: 6px 10px; border-left: 3px solid var(--purple); background: var(--code); }
.beside { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 10px; }
.pane { display: flex; flex-direction: column; }
pre {
  flex: 1; margin: 0; padding: 8px 10px; max-height: 460px; overflow: auto; tab-size: 2;
  font: 11.5px/1.5 var(--mono); background: var(--code);
  border: 1px solid var(--line); border-radius: 6px;
}
#reduced, #message, #variants { white-space: pre-wrap; overflow-wrap: anywhere; }

.blocks {
  display: grid; grid-template-columns: minmax(0, 1fr) 170px 160px 130px; gap: 14px;
  align-items: center; padding: 3px 12px; text-align: right; font-variant-numeric: tabular-nums;
}
.blocks code { font: 12px var(--mono); text-align: left; overflow-wrap: anywhere; }
summary.blocks { border-top: 1px solid var(--line); padding-block: 5px; }
summary code::before { content: "\25B8  "; color: var(--dim); }
[open] > summary code::before { content: "\25BE  "; }
div.blocks { background: var(--code); }
div.blocks code { padding-left: 28px; }
.bar { height: 7px; border-radius: 4px; background: var(--line); overflow: hidden; }
.bar i { display: block; height: 100%; background: var(--green); }
@media (max-width: 700px) {
  .beside { grid-template-columns: minmax(0, 1fr); }
  .blocks { grid-template-columns: 1fr 1fr; }
}
)css"
