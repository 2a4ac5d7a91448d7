import { css, html, nothing, type TemplateResult } from "lit";
import { brief, fixed, score, significant, whole } from "../../scene/format.js";
import { seriesStyle } from "../../scene/marks.js";
import { swatch } from "../figure/controls.js";
import type { StudyWords } from "../words/index.js";
import type { Plan } from "./plan.js";
import { type Cell, leaderOf, type StudyFrame } from "./simulation.js";

export const tableStyles = css`
table { table-layout: fixed }
thead th { padding-left: 0;  vertical-align: bottom; overflow-wrap: anywhere }
thead th:first-child { width: 33% }
.plain th:nth-child(2) { width: 16% }
tbody td { white-space: nowrap }
tbody tr > th:first-child { padding-left: 2.2em; text-indent: -2.2em; overflow-wrap: anywhere }
td { padding-left: 0 }
small { display: block; color: var(--_muted) }
.leader td { font-weight: 600 }
`;

export function percent(cell: Cell | undefined): string {
  return cell?.trials.length ? `${fixed(100 * cell.successRate, 0)}%` : fixed(null);
}

/** The median that matters most: J, or the evaluations to succeed. */
export function headline(cell: Cell | undefined): string {
  return cell?.cost ? significant(cell.cost.median) : whole(cell?.evaluations?.median);
}

/** It has all its rows and columns before there is a `frame`. */
export function studyTable(
  plan: Plan,
  frame: StudyFrame | undefined,
  names: readonly string[],
  sweepTitle: string,
  words: StudyWords,
): TemplateResult {
  const { control, sweep } = plan;
  const columns = control
    ? [words.success, words.cost, words.effective]
    : [words.success, words.evaluations, words.finalValue];
  const entries = (row: readonly Cell[] = []): unknown[] => {
    if (sweep)
      return sweep.values.map(
        (_, at) => html`${headline(row[at])}<small>${percent(row[at])}</small>`,
      );
    const [cell] = row;
    return [
      percent(cell),
      headline(cell),
      cell?.f ? score(cell.f.median) : significant(cell?.effectiveSamples?.median, 2),
    ];
  };
  const leader = frame && leaderOf(frame);
  const line = (name: string, run: number) =>
    html`<tr class=${run === leader ? "leader" : nothing}><th scope="row">${swatch(seriesStyle(run))}${name.replaceAll(" = ", "\u00a0=\u00a0")}</th>${entries(frame?.cells[run]).map((entry) => html`<td>${entry}</td>`)}</tr>`;
  const headings = sweep
    ? [sweepTitle, ...sweep.values.map((value) => brief(value))]
    : [words.medians, ...columns];
  return html`<table part="table" class=${sweep ? nothing : "plain"}><thead><tr>${headings.map((text) => html`<th scope="col">${text}</th>`)}</tr></thead><tbody>${names.map(line)}</tbody></table>`;
}
