import { css, html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { degrees, fixed, score, significant, whole } from "../../scene/format.js";
import { seriesStyle } from "../../scene/marks.js";
import { narrowWidth } from "../../scene/stage.js";
import type { Values } from "../figure/attributes.js";
import { caption, swatch } from "../figure/controls.js";
import type { SearchWords } from "../words/index.js";
import { equations } from "./equations.js";
import { type Milestone, phaseCount, type RaceFrame } from "./frame.js";
import { runNames, scoreName } from "./names.js";

export const noteStyles = css`
.runs { table-layout: fixed }
.runs th, .runs td { white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
.runs tr > :first-child { width: 38% }
.ending, .count { color: var(--_muted); margin-left: 0.6em }
.knobs { display: flex; flex-wrap: wrap; gap: 0 1.5em; margin-bottom: 0.4em }
.knobs .field:not(.flag) { grid-template-columns: max-content 13em; align-items: center; gap: 0.8em }
.equation { display: flex; flex-wrap: wrap; align-items: baseline; align-content: center; gap: 0.3em 0.4em; min-height: 3em; margin-top: 0.2em }
math { font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", math, serif; font-size: 1.1em }
mtable { margin-inline: 0.2em; border-inline: 1px solid; border-radius: 0.45em; font-size: 0.9em }
mtd { padding: 0.2em 0.35em; text-align: right; text-align: -webkit-right }
@container (width < ${narrowWidth}px) {
  .runs tr { display: grid; grid-template-columns: 1.25fr 1.35fr 1.25fr 1.15fr 1fr }
  .runs tr > :first-child { grid-column: 1 / -1; width: auto; padding-bottom: 0 }
  .runs thead td:first-child { display: none }
  .runs :is(th, td) { padding-left: 0 }
  math { font-size: 1em }
}
`;

type Column = readonly [title: string, text: (now: Milestone) => string];

function columnsOf(values: Values, entries: readonly Values[], words: SearchWords): Column[] {
  const curvature = values.view === "optimizer" || String(values.charts).includes("condition");
  const ratio = (value: number) => (value < 1000 ? fixed(value, 1) : significant(value, 2));
  return [
    [words.evaluations, ({ evaluations }) => whole(evaluations)],
    [scoreName(values, entries, words), (now) => score(now.score)],
    // CEM leaves σ alone, and shrinks its covariance.
    entries.some(({ method }) => method === "cem")
      ? [words.longestAxis, ({ axes }) => significant(axes[0], 2)]
      : ["σ", ({ sigma }) => significant(sigma, 2)],
    [words.axisRatio, ({ axisRatio }) => ratio(axisRatio)],
    curvature
      ? [words.condition, ({ condition }) => ratio(condition)]
      : [words.angle, ({ angle, axes }) => degrees(axes.length === 2 ? angle : null, 1)],
  ];
}

/** A row of numbers for each run. The columns that no run has numbers for stay blank. */
export function runTable(
  current: RaceFrame | undefined,
  entries: readonly Values[],
  values: Values,
  words: SearchWords,
): TemplateResult {
  const runs = current?.runs ?? [];
  const shown = runs.some(({ now }) => now.axes.length > 1)
    ? 5
    : runs.some(({ now }) => now.sigma > 0)
      ? 3
      : 2;
  const columns = columnsOf(values, entries, words);
  const line = (name: string, index: number) => {
    const run = runs[index];
    const cell = ([, text]: Column, column: number) =>
      html`<td>${run && column < shown ? text(run.now) : "\u00a0"}</td>`;
    const ending = html`<span class="ending">${words.stops[run?.stop ?? ""]}</span>`;
    return html`<tr><th scope="row">${swatch(seriesStyle(index))}${name}${ending}</th>${columns.map(cell)}</tr>`;
  };
  const head = ([title]: Column, column: number) =>
    column < shown ? html`<th scope="col">${title}</th>` : html`<td></td>`;
  return html`<table class="runs" part="table"><thead><tr><td></td>${columns.map(head)}</tr></thead>
    <tbody>${runNames(entries, words).map(line)}</tbody></table>`;
}

/** The value of an option that turns its term off. */
const switchedOff = { c1: 0, cMu: 0, cC: 1, dSigma: Infinity } as const;

/** The phase in words and as an equation, and a switch for each term. */
export function generationNotes(
  current: RaceFrame | undefined,
  values: Values,
  words: SearchWords,
  change: (values: Values) => void,
): TemplateResult {
  const [run] = current?.runs ?? [];
  const texts = equations(run).map((equation, phase) => {
    const [name, text] = words.phases[phase] ?? [];
    return html`<b>${name}</b> ${text}<span class="count">${words.place(run?.generation ?? 1, phase + 1, phaseCount)}</span>${equation}`;
  });
  const toggle = ([name, off]: [
    string,
    number,
  ]) => html`<label class="field flag"><span>${words.switches[name]}</span>
    <input type="checkbox" .checked=${live(values[name] !== off)} @change=${() => change({ [name]: values[name] === off ? undefined : off })}></label>`;
  return html`${caption(texts, current?.phase ?? 0)}<div class="knobs">${Object.entries(switchedOff).map(toggle)}</div>`;
}
