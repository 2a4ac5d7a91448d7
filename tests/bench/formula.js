// Nanoseconds for each point of a formula, against the same function written in JavaScript.
import { createObjective } from "fogwalk";
import { microseconds } from "./support.js";

const { abs, cos, exp, log, max, PI, sin, sqrt } = Math;

/** @type {[string, string, (x: number, y: number) => number][]} */
const functions = [
  ["rosenbrock", "(1 - x)^2 + 100(y - x^2)^2", (x, y) => (1 - x) ** 2 + 100 * (y - x ** 2) ** 2],
  [
    "beale",
    "(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + x y^3)^2",
    (x, y) =>
      (1.5 - x + x * y) ** 2 + (2.25 - x + x * y * y) ** 2 + (2.625 - x + x * y * y * y) ** 2,
  ],
  [
    "rastrigin",
    "20 + x^2 - 10cos(2 pi x) + y^2 - 10cos(2 pi y)",
    (x, y) => 20 + x * x - 10 * cos(2 * PI * x) + y * y - 10 * cos(2 * PI * y),
  ],
  [
    "ackley",
    "-20exp(-0.2sqrt((x^2 + y^2)/2)) - exp((cos(2 pi x) + cos(2 pi y))/2)",
    (x, y) =>
      -20 * exp(-0.2 * sqrt((x * x + y * y) / 2)) - exp((cos(2 * PI * x) + cos(2 * PI * y)) / 2),
  ],
  ["ridge", "max(|x|, 2|y|) + sqrt|x - y|", (x, y) => max(abs(x), 2 * abs(y)) + sqrt(abs(x - y))],
  ["ripple", "sin(3x)/(1 + y^2)", (x, y) => sin(3 * x) / (1 + y * y)],
  ["logarithm", "ln(1 + x^2 + y^2)", (x, y) => log(1 + x * x + y * y)],
  ["power", "|x|^1.3 + |y|^2.7", (x, y) => abs(x) ** 1.3 + abs(y) ** 2.7],
  ["step", "x > y ? x - y : 2(y - x)", (x, y) => (x > y ? x - y : 2 * (y - x))],
];

const side = 128;
const grid = Float64Array.from({ length: 2 * side * side }, (_, i) => {
  const pixel = i >> 1;
  return ((i % 2 === 0 ? pixel % side : Math.floor(pixel / side)) / side) * 8 - 4;
});

async function nanoseconds(work, points) {
  const time = await microseconds(() => {
    work();
    return points;
  });
  return 1000 * time;
}

/** A loop of its own for each function, so that the engine inlines it: JavaScript at its best. */
const inlined = (/** @type {string} */ name) =>
  new Function(
    "f",
    "grid",
    `/* ${name} */ return () => {
      const values = new Float64Array(grid.length / 2);
      for (let i = 0; i < values.length; i++) values[i] = f(grid[2 * i], grid[2 * i + 1]);
      return values;
    }`,
  );

export default async function formulas() {
  const unit = "ns a point";
  const rows = [];
  for (const [name, formula, inJavaScript] of functions) {
    const objective = await createObjective(formula);
    // Ours includes the copies into and out of WebAssembly, which a landscape does without.
    const ours = await nanoseconds(() => objective.evaluateMany(grid), side * side);
    const theirs = await nanoseconds(inlined(name)(inJavaScript, grid), side * side);
    rows.push({ work: `formula, ${name}`, ours, unit, peer: "JavaScript", theirs, target: 1 });
  }
  const identity = await createObjective("f(x, y) = x");
  const copies = await nanoseconds(() => identity.evaluateMany(grid), side * side);
  rows.push({ work: "formula, the copies alone", ours: copies, unit });

  const banana = await createObjective(functions[0][1]);
  const point = [0.3, 0.7];
  const singly = await nanoseconds(() => {
    for (let i = 0; i < 1000; i++) banana.evaluate(point);
  }, 1000);
  return [...rows, { work: "formula, one point a call", ours: singly, unit }];
}
