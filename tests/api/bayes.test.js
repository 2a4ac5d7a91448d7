import assert from "node:assert/strict";
import { test } from "node:test";
import { createObjective, createOptimizer, minimize, restoreOptimizer } from "fogwalk";
import { drive, median } from "./support.js";

const box = { method: "bayes", lower: [-3, -3], upper: 5, seed: 1, maxEvaluations: 45 };
const bowl = ([x, y]) => (x - 0.3) ** 2 + 2 * (y + 1) ** 2;

async function medianBest(f, options, seeds = 5) {
  const values = [];
  for (let seed = 1; seed <= seeds; seed++) {
    values.push((await minimize(f, { ...box, ...options, seed })).f);
  }
  return median(values);
}

function hartmann3(x) {
  const wells = [
    [1, [3, 10, 30], [0.3689, 0.117, 0.2673]],
    [1.2, [0.1, 10, 35], [0.4699, 0.4387, 0.747]],
    [3, [3, 10, 30], [0.1091, 0.8732, 0.5547]],
    [3.2, [0.1, 10, 35], [0.0381, 0.5743, 0.8828]],
  ];
  const distance = (steepness, centre) =>
    x.reduce((sum, value, i) => sum + steepness[i] * (value - centre[i]) ** 2, 0);
  return wells.reduce((sum, [depth, ...well]) => sum - depth * Math.exp(-distance(...well)), 0);
}

test("the median regret on Branin after 40 evaluations is at most 1e-4", async () => {
  const options = { lower: [-5, 0], upper: [10, 15], maxEvaluations: 40 };
  const regret = (await medianBest("branin", options, 21)) - 0.3978873577297384;
  assert.ok(regret <= 1e-4, `${regret}`);
});

for (const [name, f, options, bound] of [
  ["Hartmann's function", hartmann3, { lower: [0, 0, 0], upper: 1 }, -3.8627],
  ["the six-hump camel", "(4 - 2.1x^2 + x^4/3)x^2 + x y + (4y^2 - 4)y^2", { upper: 2.5 }, -1.0316],
  ["Rosenbrock's valley", "rosenbrock", { lower: [-2, -2], upper: 2, maxEvaluations: 70 }, 1e-2],
  ["Ackley's funnel", "ackley", { lower: [-20, -10], upper: 32, maxEvaluations: 60 }, 0.5],
  ["values that span 40 decades", (x) => Math.exp(bowl(x)), {}, 1 + 1e-5],
  ["tiny values", (x) => 1e-12 * bowl(x), {}, 1e-17],
  ["huge values", (x) => 1e12 * bowl(x), {}, 1e7],
  ["values near a million", (x) => 1e6 + bowl(x), {}, 1e6 + 1e-5],
  ["unlike units", ([x, y]) => bowl([x * 1e6, y]), { lower: [-3e-6, -3], upper: [5e-6, 5] }, 1e-5],
  ["NaN beside the minimum", (x) => (x[0] > 0.8 ? Number.NaN : bowl(x)), {}, 1e-5],
  ["Infinity on most of the box", (x) => (x[0] + x[1] > 0 ? Infinity : bowl(x)), {}, 1e-5],
  [
    "a minimum on a slanted edge of NaN",
    (x) => (x[0] + x[1] < 1 ? Number.NaN : x[0] ** 2 + 2 * x[1] ** 2),
    { maxEvaluations: 100 },
    2 / 3 + 1e-3,
  ],
  [
    "a bowl that fails at random",
    (x) => (Math.sin(1e9 * x[0] + 3e9 * x[1]) > 0.8 ? Number.NaN : bowl(x)),
    { maxEvaluations: 70 },
    1e-5,
  ],
  ["a bowl beside a penalty of 1e30", (x) => (x[0] > 0.8 ? 1e30 : bowl(x)), {}, 1e-5],
  ["one variable", ([x]) => Math.sin(3 * x) + (x * x) / 4, { lower: [-3] }, -0.935],
  ["a minimum in a corner", bowl, { lower: [1, 1] }, bowl([1, 1])],
  ["a bowl by UCB", bowl, { acquisition: "ucb" }, 1e-5],
  ["a bowl with the RBF kernel", bowl, { kernel: "rbf" }, 1e-5],
  ["a bowl in batches", bowl, { populationSize: 5 }, 1e-4],
]) {
  test(`it solves ${name}`, async () => {
    const best = await medianBest(f, options);
    assert.ok(best <= bound, `${best}`);
  });
}

test("without bounds the region grows to a far minimum", async () => {
  const { f, stop } = await minimize("(x - 100)^2 + (y + 40)^2", { method: "bayes", seed: 1 });
  assert.ok(f < 1e-4, `${f}`);
  assert.equal(stop, "max-evaluations");
});

test("on an endless slope its points stay finite", async () => {
  const optimizer = await createOptimizer({ method: "bayes", x0: [0], seed: 1 });
  const asked = drive(optimizer, ([x]) => -x, 300);
  assert.ok(asked.flat().every(Number.isFinite));
  assert.ok(optimizer.state.best.f < -1e20);
  assert.deepEqual((await restoreOptimizer(optimizer.save())).ask(), optimizer.ask());
});

test("it finds the noise, and the variable that does not matter", async () => {
  const noisy = await createObjective({ name: "sphere", dimension: 1, noise: 0.1 });
  const optimizer = await createOptimizer({ ...box, upper: 3 });
  drive(optimizer, ([x]) => Math.sin(x) + noisy.evaluate([0]), 80);
  const { noise, lengthScales, mean } = optimizer.state;
  assert.ok(noise > 0.06 && noise < 0.15, `${noise}`);
  assert.ok(lengthScales[1] > 5 * lengthScales[0], `${lengthScales}`);
  assert.ok(Math.sin(mean[0]) < -0.97, `${mean}`);
});

test("a constant, and a batch, never repeat a point", async () => {
  for (const f of [() => 7, bowl]) {
    const asked = drive(await createOptimizer({ ...box, populationSize: 8 }), f, 5);
    assert.equal(new Set(asked.map(String)).size, 40);
  }
});

test("it learns from earlier results, also from a point told twice", async () => {
  const optimizer = await createOptimizer(box);
  const grid = [-3, -1, 1, 3, 5].flatMap((x) => [-3, 0, 2, 5].map((y) => [x, y]));
  optimizer.tell(grid, grid.map(bowl));
  optimizer.tell([grid[0], grid[0]], [bowl(grid[0]), bowl(grid[0])]);
  drive(optimizer, bowl, 5);
  assert.ok(optimizer.state.best.f < 1e-2, `${optimizer.state.best.f}`);
});

for (const kernel of ["matern52", "rbf"]) {
  test(`told thousands of points, ${kernel} keeps the useful ones and saves exactly`, async () => {
    const optimizer = await createOptimizer({ ...box, kernel });
    const flood = Array.from({ length: 2490 }, (_, i) => [3 * Math.sin(i), 3 * Math.sin(i * i)]);
    optimizer.tell(flood, flood.map(bowl));
    drive(optimizer, bowl, 3);
    const saved = optimizer.save();
    assert.ok(saved.length < 50_000);
    const twin = await restoreOptimizer(saved);
    assert.deepEqual(drive(twin, bowl, 15), drive(optimizer, bowl, 15));
    assert.ok(optimizer.state.best.f < 1e-6, `${optimizer.state.best.f}`);
  });
}

test("a run restored at every step asks the same points", async () => {
  const f = (x) => (x[1] > 1 ? Number.NaN : bowl([x[0] - 9, x[1]]));
  const options = { method: "bayes", x0: [0, 0], seed: 3, populationSize: 2 };
  let optimizer = await createOptimizer(options);
  const asked = [];
  for (let i = 0; i < 25; i++) {
    if (i % 2) optimizer.ask();
    optimizer = await restoreOptimizer(optimizer.save());
    asked.push(...drive(optimizer, f, 1));
  }
  assert.deepEqual(asked, drive(await createOptimizer(options), f, 25));
});

test("a budget or a batch past the limit is refused at once", async () => {
  await assert.rejects(minimize(bowl, { ...box, maxEvaluations: 2001 }), /is 2,?001.*2,?000/);
  await assert.rejects(minimize(bowl, { ...box, populationSize: 101 }), /populationSize is 101/);
});
