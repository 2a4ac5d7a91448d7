import { html, mathml, type TemplateResult } from "lit";
import { fixed, significant } from "../../scene/format.js";
import type { Matrix, PathTerms, Run } from "./frame.js";

function symbol(word: string): TemplateResult {
  const [, base = "", below, above] = /^([^_^]+)(?:_([^^]+))?(?:\^(.+))?$/.exec(word) ?? [];
  if (below && above) return mathml`<msubsup>${[base, below, above].map(symbol)}</msubsup>`;
  if (below) return mathml`<msub>${[base, below].map(symbol)}</msub>`;
  if (above) return mathml`<msup>${[base, above].map(symbol)}</msup>`;
  if (/\d|½/.test(word)) return mathml`<mn>${word}</mn>`;
  return /\p{L}/u.test(word) && word !== "exp"
    ? mathml`<mi>${word}</mi>`
    : mathml`<mo stretchy="false" largeop="false">${word}</mo>`;
}

/** MathML from symbols that spaces part, with `_` and `^` for scripts. */
function row(texts: TemplateStringsArray, ...parts: TemplateResult[]): TemplateResult {
  const symbols = (text: string) => text.split(" ").filter(Boolean).map(symbol);
  return mathml`<mrow>${texts.map((text, index) => [symbols(text), parts[index]])}</mrow>`;
}

const number = (value: number | undefined) => mathml`<mn>${significant(value)}</mn>`;
const root = (inner: TemplateResult) => mathml`<msqrt>${inner}</msqrt>`;
const over = (top: TemplateResult, bottom: TemplateResult) =>
  mathml`<mfrac>${top}${bottom}</mfrac>`;

/** Before there is a generation, it holds blanks in the same room. */
function matrix(rows: Matrix = [[Number.NaN], [Number.NaN]]): TemplateResult {
  const small = rows.flat().every((entry) => Math.abs(entry) < 0.05);
  const cell = (entry: number) =>
    mathml`<mtd><mn>${small ? significant(entry, 2) : fixed(entry)}</mn></mtd>`;
  return mathml`<mtable>${rows.map((entries) => mathml`<mtr>${entries.map(cell)}</mtr>`)}</mtable>`;
}

const column = (entries?: readonly number[]) => matrix(entries?.map((entry) => [entry]));

function pathSum(terms: PathTerms | undefined): TemplateResult {
  return row`= ${column(terms?.kept)} + ${column(terms?.added)} = ${column(terms?.path)}`;
}

/** For each phase, its equation in symbols and then in this generation's numbers. */
export function equations(run: Run | undefined): TemplateResult[] {
  const terms = run?.anatomy;
  const constants = terms?.parameters;
  const [mean, sigma] = [column(terms?.oldMean), number(terms?.oldSigma)];
  const [first, second, third] = run?.values.toSorted((a, b) => a - b) ?? [];
  const gain = (rate: TemplateResult) => root(row`${rate} ( 2 − ${rate} ) μ_eff`);
  const lines = [
    [row`x_i = m + σ y_i ,`, row`y_i ∼ N ( 0 , C ) ,`, row`m = ${mean} , σ = ${sigma}`],
    [
      row`f ( x_1 ) ≤ f ( x_2 ) ≤ f ( x_3 ) ≤ ⋯ :`,
      row`${number(first)} ≤ ${number(second)} ≤ ${number(third)} ≤ ⋯`,
    ],
    [
      row`y_w = ∑ w_i y_i ,`,
      row`m ← m + σ y_w`,
      row`= ${mean} + ${sigma} ${column(terms?.meanStep)} = ${column(run?.mean)}`,
    ],
    [row`p_σ ← ( 1 − c_σ ) p_σ + ${gain(row`c_σ`)} C^−½ y_w`, pathSum(terms?.pathSigma)],
    [row`p_c ← ( 1 − c_c ) p_c + h_σ ${gain(row`c_c`)} y_w`, pathSum(terms?.pathC)],
    [
      row`C ← ( 1 − c_1 − c_μ ) C + c_1 p_c p_c^⊤ + c_μ ∑ w_i y_i y_i^⊤`,
      row`= ${number(terms?.decay)} ${matrix(terms?.oldCovariance)} + ${number(constants?.c1)} ${matrix(terms?.rankOne)}`,
      row`+ ${number(constants?.cMu)} ${matrix(terms?.rankMu)} = ${matrix(run?.covariance)}`,
    ],
    [
      row`σ ← σ exp ( ${over(row`c_σ`, row`d_σ`)} ( ${over(row`‖ p_σ ‖`, row`χ_n`)} − 1 ) )`,
      row`= ${sigma} exp ( ${over(number(constants?.cSigma), number(constants?.dSigma))} ( ${over(number(terms?.pathSigma.length), number(constants?.chiN))} − 1 ) ) = ${number(run?.now.sigma)}`,
    ],
  ];
  return lines.map(
    (pieces) =>
      html`<span class="equation">${pieces.map((piece) => html`<math displaystyle="true">${piece}</math>`)}</span>`,
  );
}
