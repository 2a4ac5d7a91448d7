import assert from "node:assert/strict";
import { test } from "node:test";
import { minimize, study } from "fogwalk";
import { assertWithin, filled, median, seeds, sphere } from "./support.js";

const runs = [{ x0: [3, 3] }, { x0: [3, 3], method: "random", maxEvaluations: 200 }];

test("a study sums up what minimize gives for each seed", async () => {
  const results = await Promise.all(
    seeds(9).map((seed) => minimize(sphere, { ...runs[0], seed, target: 1e-6 })),
  );
  const counts = results.map(({ evaluations }) => evaluations).sort((a, b) => a - b);
  for (const objective of ["sphere", sphere, async (x) => sphere(x)]) {
    const [cmaes, random] = await study({ objective, runs, seeds: 9, target: 1e-6 });
    assert.deepEqual(cmaes.trials, results);
    assert.deepEqual(cmaes.evaluations, { q1: counts[2], median: counts[4], q3: counts[6] });
    assert.deepEqual([cmaes.successRate, random.successRate, random.evaluations], [1, 0, null]);

    const { at, q1, median: middle, q3 } = cmaes.curves;
    assert.deepEqual([at[0], at.at(-1), middle[0]], [1, counts[8], 18]);
    assert.equal(middle.at(-1), median(results.map(({ f }) => f)));
    assert.ok(at.every((_, i) => q1[i] <= middle[i] && middle[i] <= q3[i]));
  }
});

test("without a target, converging in another valley is no success", async () => {
  const [{ trials, successes }] = await study({
    objective: "rastrigin",
    runs: [{ x0: [4, 4], sigma: 0.01, method: "nelder-mead" }],
    seeds: 3,
  });
  assert.deepEqual([trials[0].stop, successes], ["converged", 0]);
});

test("without a target, a seed succeeds at the minimum, also at one on a bound", async () => {
  const runs = [{ x0: [3, 3] }, { x0: [3, 3], lower: 1 }, { x0: [3, 3], method: "nelder-mead" }];
  for (const objective of ["sphere", "x^2 + y^2", sphere]) {
    const summaries = await study({ objective, runs, seeds: 3 });
    assert.deepEqual(
      summaries.map(({ successes }) => successes),
      [3, 3, 3],
    );
  }
});

test("with no known minimum, a seed succeeds only at the best value of the study", async () => {
  const runs = ["cmaes", "de"].map((method) => ({ method, x0: [4, 4], sigma: 2 }));
  for (const scale of [1, 1e-6]) {
    const objective = `${scale} * (20 + x^2 + y^2 - 10cos(2pi x) - 10cos(2pi y))`;
    const [cmaes, de] = await study({ objective, runs, seeds: 9 });
    assert.equal(cmaes.successes, cmaes.trials.filter(({ f }) => f < scale / 2).length);
    assertWithin(cmaes.successes, [1, 8]);
    assert.equal(de.successes, 9);
  }
});

test("with no target, a seed succeeds by its value, whatever ended it", async () => {
  const runs = [{}, { maxEvaluations: 300 }, { method: "ga" }, { method: "random" }];
  for (const objective of ["(x - 1)^2 + (y - 2)^2 + 5", ([x, y]) => (x - 1) ** 2 + y * y + 5]) {
    const from = runs.map((run) => ({ x0: [3, 3], ...run }));
    const [whole, cut, ga, random] = await study({ objective, runs: from, seeds: 3 });
    assert.deepEqual(
      [whole.successes, cut.successes, ga.successes, random.successes],
      [3, 3, 3, 0],
    );
    assert.deepEqual(whole.evaluations, cut.evaluations);
    const [alone] = await study({ objective, runs: from.slice(3), seeds: 3 });
    assert.equal(alone.successes, 0, "the luckiest seed is no success");
  }
});

test("with no x0, no study rests on a lucky start", async () => {
  for (const [objective, bounds] of [
    ["ackley"],
    ["ellipsoid"],
    ["x^2 + y^2"],
    [sphere, { lower: [-5, -5], upper: 5 }],
  ]) {
    const runs = [{ method: "nelder-mead", ...bounds }];
    const [{ evaluations }] = await study({ objective, runs, seeds: 9, target: 1e-8 });
    assertWithin(evaluations.q1, [40, evaluations.q3 - 1]);
  }
});

test("a seed gives all runs the same start, within the bounds", async () => {
  const runs = [{}, { method: "random" }, { method: "nelder-mead", sigma: 0.01 }];
  const [first, ...others] = (
    await study({
      objective: "x + y",
      runs: runs.map((run) => ({ ...run, lower: 0, maxEvaluations: 1 })),
      seeds: 5,
    })
  ).map(({ trials }) => trials.flatMap(({ x }) => x));
  assert.deepEqual(others, [first, first]);
  assert.equal(new Set(first).size, 10);
  for (const x of first) assertWithin(x, [0, 0.5]);
});

test("a noisy objective is judged without its noise", async () => {
  const objective = { name: "sphere", noise: 1 };
  const [{ f, successes }] = await study({ objective, runs: [runs[0]], seeds: 5, target: -0.1 });
  assert.equal(successes, 0);
  assertWithin(f.q1, [0, 18]);
});

test("an aborted study gives the seeds that have finished", async () => {
  const controller = new AbortController();
  const onProgress = (finished) => finished === 6 && controller.abort();
  const summaries = await study({
    objective: "sphere",
    runs,
    onProgress,
    signal: controller.signal,
  });
  assert.deepEqual(
    summaries.map(({ trials }) => trials.length),
    [3, 3],
  );
});

test("more samples give a controller a lower cost", async () => {
  const [few, many] = await study({
    control: {},
    runs: [{ samples: 8 }, { samples: 256 }],
    seeds: 5,
  });
  assertWithin(many.cost.q3, [0, few.cost.q1]);
  assert.equal(many.successRate, 1);
  assert.equal(many.curves.median.at(-1), many.cost.median);
});

test("a controller fails by missing its goal, and cannot miss one that it does not have", async () => {
  const model = {
    state: ["x", "y"],
    controls: ["u", "v"],
    dynamics: { x: "u", y: "v" },
    costs: { effort: "u^2 + v^2" },
  };
  const runs = [{}, { goal: [1000, 0] }, { obstacles: [{ x: 0, y: 0, radius: 1000 }] }];
  const summaries = await study({ control: { model, limit: 1, steps: 5 }, runs, seeds: 2 });
  assert.deepEqual(
    summaries.map(({ successRate }) => successRate),
    [1, 0, 0],
  );
});

test("bipop solves a multimodal function on which one run fails", async () => {
  const start = { x0: filled(5, 3), sigma: 2 };
  const [single, bipop] = await study({
    objective: "rastrigin",
    runs: [start, { ...start, restarts: 9, restartStrategy: "bipop" }],
    target: 1e-8,
    seeds: 11,
  });
  assertWithin(single.successes, [0, 1]);
  assert.equal(bipop.successes, 11);
});

test("a misread study is refused", async () => {
  for (const [options, message] of [
    [{ objective: "sphere" }, /runs is undefined; it must be a list of options/],
    [{ runs }, /objective is undefined/],
    [
      { objective: "sphere", runs, seeds: 2 ** 32 },
      /seeds is 4294967296; it must be a count from 1 to/,
    ],
    [{ objective: "sphere", runs, x0: [1] }, /"x0" is not an option of study/],
    [{ objective: "sphere", runs: [{ sigm: 1 }] }, /did you mean "sigma"/],
    [{ objective: sphere, runs, measure: "mean" }, /measure is "mean"/],
  ]) {
    await assert.rejects(study(options), message);
  }
});
