export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f6f3, #121417); --panel: light-dark(#fff, #1b1e23); --line: light-dark(#e0e0da, #30353d);
  --text: light-dark(#1c1f24, #e7e9ec); --quiet: light-dark(#5d636d, #a0a7b2);
  --bad: light-dark(#b3261e, #ff9c94); --bad-back: light-dark(#fdeceb, #3a2021);
  --good: light-dark(#1b6b35, #84d69d); --warn: light-dark(#8a5600, #f0b84d);
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 62rem; padding: 2rem 1.25rem 3rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.6rem; letter-spacing: -.02em; }
h2 { margin: 2rem 0 .6rem; font-size: 1.1rem; }
p, figure, ol { margin: 0; }
code { font-size: .9em; }
header { margin-bottom: 1.25rem; }
.quiet, th, .write, figcaption, .unreached { color: var(--quiet); }
.quiet, th, .write { font-size: .85rem; font-weight: 400; }
.panel { padding: 1rem 1.25rem; background: var(--panel); border: 1px solid var(--line); border-radius: 10px; }
.panel h2 { margin: 0 0 .3rem; }
section p + p { margin-top: .4rem; }
.verdict { border-left: 4px solid var(--bad); }
.verdict code { color: var(--bad); }
.verdict span { margin-left: 1rem; color: var(--warn); font-size: .85rem; }
.verdict .no { color: var(--good); }
.verdict strong { display: block; }
.verdict strong::first-letter, .sides p::first-letter { text-transform: uppercase; }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr)); gap: .75rem; margin-top: .75rem; }
table.panel { width: 100%; padding: 0; border-spacing: 0; overflow: hidden; }
th, td { padding: .45rem .75rem; text-align: left; vertical-align: top; white-space: nowrap; }
td { border-top: 1px solid var(--line); }
td:nth-child(2) { width: 100%; white-space: normal; }
th:last-child, td:last-child { text-align: right; font-variant-numeric: tabular-nums; }
.done td:nth-child(3) { color: var(--good); }
.failed { background: var(--bad-back); }
.failed td:nth-child(3) { color: var(--bad); font-weight: 600; }
figure div { position: relative; overflow: hidden; border: 1px solid var(--line); border-radius: 10px; }
img { display: block; width: 100%; }
figure i { position: absolute; outline: 2px solid #e5281c; outline-offset: 1px; }
figure b { position: absolute; left: calc(100% + 3px); top: -3px; padding: 0 .3em; background: #e5281c; color: #fff;
  font: 600 11px/1.4 system-ui, sans-serif; white-space: nowrap; }
figcaption { margin-top: .6rem; }
`;
