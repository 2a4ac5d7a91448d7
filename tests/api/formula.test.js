import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { createObjective } from "fogwalk";

const { abs, cos, E, exp, log, PI, sin, sqrt } = Math;
const [x, y] = [0.7, 1.9];
const banana = (1 - x) ** 2 + 100 * (y - x ** 2) ** 2;
const tex = String.raw;

/** @param {string} formula */
async function value(formula, point = [x, y]) {
  const objective = await createObjective({ formula });
  return objective.evaluate(point.slice(0, objective.dimension));
}

function assertClose(actual, expected, label, tolerance = 1e-14) {
  if (Object.is(actual, expected)) return;
  const error = abs(actual - expected) / Math.max(1e-300, abs(expected));
  assert.ok(error <= tolerance, `${label} is ${actual}, not ${expected}`);
}

const readings = {
  "arithmetic as in mathematics": [
    ["-x^2", -(x ** 2)],
    ["x + 2^3^2", x + 512],
    ["2^-x", 2 ** -x],
    ["2^-x^2", 2 ** -(x ** 2)],
    ["x - y - 1", x - y - 1],
    ["x/y/3", x / y / 3],
    ["1/2*x", x / 2],
    ["x*-y", -x * y],
    ["x - -y", x + y],
    ["x^1/2", x / 2],
    [
      "x^-3 + x^0 + y^0.5 + y^-0.5 + x^7 + y^40",
      x ** -3 + 1 + y ** 0.5 + y ** -0.5 + x ** 7 + y ** 40,
    ],
    ["x^y", x ** y],
    ["(x + y)^3 / (x - y)^5", (x + y) ** 3 / (x - y) ** 5],
    ["2e-3x + .5 + 5. + 1E2", 2e-3 * x + 105.5],
    ["[1 + (x + y)^2]{x - 1}", (1 + (x + y) ** 2) * (x - 1)],
  ],
  "products without a sign": [
    ["2x", 2 * x],
    ["2 pi x", 2 * PI * x],
    ["2pix + x", 2 * PI * x + x],
    ["x + y + xy", x + y + x * y],
    ["f(x, y) = xy^2", x * y ** 2],
    ["x^2y^3", x ** 2 * y ** 3],
    ["x(y + 1)(x - 1)", x * (y + 1) * (x - 1)],
    ["xy(x + y)", x * y * (x + y)],
    ["xsin(y) + ycos(x)", x * sin(y) + y * cos(x)],
    ["xe^-x", x * exp(-x)],
    ["2e^x + 2exp(x) + 2e", 4 * exp(x) + 2 * E],
    ["e^x sin y", exp(x) * sin(y)],
    ["x1 + x2 + x1x2 + x_1x_2", x + y + 2 * x * y],
  ],
  "functions without brackets": [
    ["sin x + cos y", sin(x) + cos(y)],
    ["sin 2x cos y", sin(2 * x) * cos(y)],
    ["sin x * cos y", sin(x) * cos(y)],
    ["cos 2πx", cos(2 * PI * x)],
    ["sin x^2", sin(x ** 2)],
    ["sin(x)^2 + sin^2(x) + sin²x", 3 * sin(x) ** 2],
    ["ln|x - y|", log(abs(x - y))],
    ["||x| - |y||", abs(x - y)],
    ["2|x||y|", 2 * x * y],
    ["√x + √(x + y)/2", sqrt(x) + sqrt(x + y) / 2],
    ["⌊y⌋ + ⌈x⌉", 2],
    ["log₂(x) + log_10 y", Math.log2(x) + Math.log10(y)],
  ],
  "text from a paper or a word processor": [
    ["(1 − x)² + 100(y − x²)²", banana],
    ["(1 – x)² + 100·(y — x²)².", banana],
    ["𝑓(𝑥, 𝑦) = (1 − 𝑥)² + 100(𝑦 − 𝑥²)²,", banana],
    ["f(x) = (1 − x₁)² + 100 × (x₂ − x₁²)²", banana],
    ["\uFEFF(1\u00A0-\u00A0x)^2\u200B + 100(y\u2009- x^2)^2\r\n", banana],
    ["(1 - x)^2\n  + 100(y - x^2)^2", banana],
    ["½x² + y⁻¹ + x¹⁰", x ** 2 / 2 + 1 / y + x ** 10],
    ["θ₁ ÷ θ₂ + 𝜋", x / y + PI],
  ],
  "text from a Japanese or Korean keyboard": [
    ["（１－ｘ）＾２＋１００（ｙ－ｘ＾２）＾２", banana],
    ["ｆ（ｘ、ｙ）＝（１ーｘ）＾２　＋　１００＊（ｙーｘ＾２）＾２。", banana],
    ["ｘ・ｙ＋０．５", x * y + 0.5],
    ["¥frac{x}{2} ㅡ ₩sqrt{y}", x / 2 - sqrt(y)],
  ],
  LaTeX: [
    [tex`\frac{x^{2}}{2}`, x ** 2 / 2],
    [tex`$f(x, y) = \left(1 - x\right)^2 + 100\,\bigl(y - x^2\bigr)^{2}$`, banana],
    [tex`\[ \frac12 x_{1} \cdot \dfrac{x_2}2 \]`, (x * y) / 4],
    [tex`\sqrt{x} + \sqrt[3]{-y} + \sqrt[4]{y}`, sqrt(x) - Math.cbrt(y) + y ** 0.25],
    [tex`\mathrm{e}^{-x}\sin\pi y`, exp(-x) * sin(PI * y)],
    [tex`\max\{x, y\} + \left|x - y\right| + \operatorname{sgn}(x)`, y + (y - x) + 1],
    [tex`\alpha^2\beta + \log_{10}\alpha`, x ** 2 * y + Math.log10(x)],
    [tex`\\frac{x}{y}`, x / y],
    [tex`f(\mathbf{x}) = x_1 - x_2`, x - y],
  ],
  "source code": [
    ["(1 - x)**2 + 100*(y - x**2)**2", banana],
    ["lambda x: (1 - x[0])**2 + 100*(x[1] - x[0]**2)**2", banana],
    ["lambda b, a: b/a", x / y],
    ["def f(b: float, a: float) -> float:\n    return np.exp(b) / a + math.pi", exp(x) / y + PI],
    ["{\\displaystyle f(x,y)=x^{2}+y}", x ** 2 + y],
    ["([b, a]) => Math.pow(b, 2) / a + Math.E", x ** 2 / y + E],
    ["const f = p => p[0] - p[1];", x - y],
    ["function cost(b, a) { return b / a; }", x / y],
    ["z = x.^2 ./ y", x ** 2 / y],
    ["Sin[x] + Cos[y]", sin(x) + cos(y)],
    ["x < y ? x : sqrt(-y)", x],
    ["x + y > 3 ? 1 : x <= 0.7 ? y : 3", y],
    ["np.where(x >= y, x, y) + 10*(x < y)", y + 10],
    ["min(x, y, 0.1) + max(0,x) + np.clip(y, 0, 1) + mod(-y, 1)", 0.1 + x + 1 + (2 - y)],
  ],
  spreadsheets: [
    ["=(1-A1)^2+100*POWER($B$1-A1^2,2)", banana],
    ["=IF(A1>1,0,LN(A1))*PI()+A1^-2", log(x) * PI + x ** -2],
  ],
};

for (const [kind, cases] of Object.entries(readings)) {
  test(`a formula reads ${kind}`, async () => {
    for (const [formula, expected] of cases) assertClose(await value(formula), expected, formula);
  });
}

// Each with the position that the message must give.
const unclear = [
  ["1/2x", 4],
  ["(d - 1)^2 + (e - 1)^2", 14],
  ["1/2 x", 5],
  ["x/2(y + 1)", 4],
  ["x + y + 1/xy", 11],
  ["e^2x", 4],
  ["x + y + e^xy", 11],
  ["x + 0,5", 6],
  ["max(x, 1,000)", 10],
  ["2e1.5 + x", 4],
  ["1.2.3x", 4],
  ["2e-x", 1],
  ["1e999x", 1],
  ["1 000x", 3],
  ["0x10 + x", 1],
  ["2½x", 2],
  ["(1 − x)2", 8],
  ["x2 + x", 1],
  ["x²^3", 3],
  ["x^2\ny^2", 5],
  ["x \times y", 4],
  ["ax^2 + bx", 1],
  ["x^2 + xy", 7],
  ["x + ex", 5],
  ["x + sinx", 5],
  ["sin2x + 1", 1],
  ["sin x/2", 6],
  ["sin x y", 7],
  ["sin⁻¹(x)", 4],
  ["sin^-1(x)", 5],
  [tex`\sin{x}^2`, 8],
  ["E^x", 1],
  ["√2x", 3],
  ["√x² + y²", 3],
  ["|2|x|-1|", 5],
  ["[x] + 1", 1],
  ["x(1)^2", 2],
  ["x[i]^2", 2],
  ["x[-1]", 2],
  ["f(x) + 1", 1],
  ["gamma(x)", 1],
  ["log(x, 2)", 6],
  [tex`\log_3 x`, 1],
  ["x % 2", 3],
  ["x // 2", 4],
  ["x!", 2],
  ["0 < x < 1", 7],
  ["x == y", 3],
  ["x^2 + y^2 = 1", 1],
  ["x if x > 0 else y", 6],
  ["def f(x, y):\n  x = y\n  return x", 18],
  ["f(x, x) = x", 6],
  ["f(x) = x + y", 12],
  ["np.sum(x**2)", 1],
  [tex`\sum_{i=1}^n x_i^2`, 1],
  ["math.tau * x", 1],
  ["x + inf", 5],
  ["=-A1^2", 2],
  ["=A1^3^2", 6],
  ["LOG(A1)", 1],
  ["=ATAN2(A1,B1)", 2],
  ["=MAX(0,5;A1)", 9],
  ["(x + 1", 7],
  ["x + 1)", 6],
  ["x +", 4],
  ["", 1],
  ["ｘの２乗", 2],
];

test("what could be read in two ways, or in none, is refused with its position", async () => {
  const wrong = [];
  for (const [formula, position] of unclear) {
    const outcome = await value(formula).catch((error) => error.message);
    if (!String(outcome).includes(`at position ${position} (`)) wrong.push([formula, outcome]);
  }
  assert.deepEqual(wrong, []);
});

test("a misspelt function or variable gets a suggestion", async () => {
  await assert.rejects(value("sqr(x)"), /did you mean "sqrt"/);
  await assert.rejects(value("f(speed) = sped^2"), /did you mean "speed"/);
});

test("variables follow the head, else natural order", async () => {
  for (const [formula, variables] of [
    ["y + x", ["x", "y"]],
    ["x10 + x2 + x_1 + x1", ["x_1", "x2", "x10"]],
    ["f(v, u, unused) = u + v", ["v", "u", "unused"]],
    ["x[2] + x[0]", ["x[0]", "x[1]", "x[2]"]],
    ["rate^2 + Decay^2 + θ + \\theta", ["Decay", "rate", "theta"]],
    ["f(e, vx) = e + vx", ["e", "vx"]],
    ["x + xmax(x, 1) + xmax{x, 2}", ["x"]],
    ["Vmax/(Km + xmin) + mode", ["Km", "mode", "Vmax", "xmin"]],
  ]) {
    assert.deepEqual((await createObjective(formula)).variables, variables, formula);
  }
});

test("functions agree with JavaScript's, on variables and on constants", async () => {
  const unary =
    "abs sqrt cbrt exp expm1 log log1p log2 log10 sin cos tan asin acos atan sinh cosh tanh " +
    "asinh acosh atanh floor ceil round trunc sign";
  for (const name of [...unary.split(" "), "atan2", "hypot", "min", "max", "pow"]) {
    const rest = unary.split(" ").includes(name) ? [] : [1.3];
    const objective = await createObjective(`${name}(${["x", ...rest]})`);
    for (const at of [-7.3, -0.4, 0, 1e-9, 0.6, 1, 8, 123456.7, 3e15, 1e300, Infinity, NaN]) {
      const expected = Math[name](at, ...rest);
      const label = `${name}(${at})`;
      assertClose(objective.evaluate([at]) + 0, expected + 0, label);
      if (!Number.isFinite(at)) continue;
      assertClose((await value(`x + ${name}(${[at, ...rest]})`, [0])) + 0, expected + 0, label);
    }
  }
});

test("sines and cosines are right to the last places at any angle", async () => {
  const angles = fc.sample(fc.double({ min: -2e6, max: 2e6, noNaN: true }), {
    seed: 1,
    numRuns: 2000,
  });
  for (let k = 1; k < 2000; k++) angles.push((k * PI) / 2, k / 100, -k * 499.7);
  for (const name of ["sin", "cos"]) {
    const values = (await createObjective(`${name}(x)`)).evaluateMany(Float64Array.from(angles));
    for (const [i, at] of angles.entries())
      assertClose(values[i] + 0, Math[name](at) + 0, `${name}(${at})`, 5e-16);
  }
});

test("exponentials and logarithms are right to the last places at any size", async () => {
  const numbers = fc.sample(fc.double(), { seed: 1, numRuns: 2000 });
  for (let k = -2000; k < 2000; k++) numbers.push(k * 0.351, 1 + k * 3e-4, 1 + k * 1e-12);
  for (const name of ["exp", "log"]) {
    const values = (await createObjective(`${name}(x)`)).evaluateMany(Float64Array.from(numbers));
    for (const [i, at] of numbers.entries())
      assertClose(values[i], Math[name](at), `${name}(${at})`, 5e-16);
  }
});

test("a number is read as JavaScript reads it", async () => {
  const positive = fc.double({ min: 1e-300, max: Number.MAX_VALUE, noNaN: true });
  await fc.assert(
    fc.asyncProperty(positive, fc.integer({ min: 1, max: 40 }), async (number, digits) => {
      for (const text of [String(number), (number / 2).toPrecision(digits)])
        assert.equal(await value(`${text} * x`, [1]), Number(text));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

/** Random expressions, as text and as a function. */
const { expression } = fc.letrec((tie) => {
  const forms = [
    [(a, b) => `(${a} + ${b})`, (a, b) => a + b],
    [(a, b) => `(${a} - ${b})`, (a, b) => a - b],
    [(a, b) => `(${a} * ${b})`, (a, b) => a * b],
    [(a, b) => `(${a} / ${b})`, (a, b) => a / b],
    [(a, b) => `max(${a}, ${b})`, (a, b) => (a < b || Number.isNaN(b) ? b : a)],
    [(a, b) => `(${a} > ${b})`, (a, b) => Number(a > b)],
    [(a, b, c) => `(${a} < 1 ? ${b} : ${c})`, (a, b, c) => (a < 1 ? b : c) + 0],
    [(a) => `(-${a})`, (a) => -a],
    [(a) => `(${a}^2)`, (a) => a * a],
    [(a) => `sqrt(abs(${a}))`, (a) => sqrt(abs(a))],
    [(a) => `ceil(${a})`, Math.ceil],
  ];
  const leaf = fc.oneof(
    fc.nat(2).map((i) => ({ text: "xyz"[i], at: (point) => point[i] })),
    fc.constantFrom(0.5, 2, 3).map((number) => ({ text: String(number), at: () => number })),
  );
  const branch = fc
    .tuple(fc.constantFrom(...forms), tie("expression"), tie("expression"), tie("expression"))
    .map(([[write, compute], ...parts]) => ({
      text: write(...parts.map((part) => part.text)),
      at: (point) => compute(...parts.map((part) => part.at(point))),
    }));
  return { expression: fc.oneof({ maxDepth: 5, depthSize: "max" }, leaf, branch, branch, branch) };
});

test("random expressions give JavaScript's bits, alone and in a batch of any size", async () => {
  const coordinate = fc.integer({ min: -300, max: 300 }).map((k) => k / 70);
  const points = fc.array(fc.tuple(coordinate, coordinate, coordinate), {
    maxLength: 60,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(expression, points, async ({ text, at }, batch) => {
      const objective = await createObjective(`f(x, y, z) = ${text}`);
      assert.deepEqual([...objective.evaluateMany(batch)], batch.map(at));
      assert.deepEqual(batch.map(objective.evaluate), batch.map(at));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a formula may have 10,000 characters and 200 levels, and no more", async () => {
  assert.equal(await value(`${"ｘ+".repeat(4999)}10`, [1]), 5009);
  await assert.rejects(value(`${"x+".repeat(5000)}1`), /10001 characters; the limit is 10000/);
  assert.equal(await value(`${"(1+".repeat(200)}x${")".repeat(200)}`, [1]), 201);
  for (const opening of ["(", "sin ", "x^", "|", "x?1:", "√", "sin^", "\\frac{"])
    await assert.rejects(
      value(`${opening.repeat(1000)}x`),
      /200 levels|at position \d \(/,
      opening,
    );
  await assert.rejects(value(`${"a".repeat(9000)}[1999]`), /at most 100 characters/);
  for (const array of ["x[2000]", "x[4294967296]", "x[0011111111111111111]", "x[1500] + y[1500]"])
    await assert.rejects(value(array), /limit of 2000 variables/);
});
