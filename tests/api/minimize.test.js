import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createObjective, createOptimizer, minimize } from "fogwalk";
import { assertClose, assertWithin, drive, filled, rosenbrock, sphere, sum } from "./support.js";

const x0 = [-1.2, 1];
const endless = { x0, toleranceX: 0, toleranceF: 0, maxEvaluations: Infinity };

test("a function, a formula, a name and a handle give the same run", async () => {
  const expected = await minimize(([x, y]) => x * x + y * y, { x0, seed: 3, target: 1e-9 });
  for (const objective of ["x^2 + y^2", "sphere", await createObjective("x*x + y*y")]) {
    const { variables: _, ...result } = await minimize(objective, { x0, seed: 3, target: 1e-9 });
    assert.deepEqual(result, expected);
  }
});

test("the result of a formula says which variable is which", async () => {
  const formula = "(width - 1)^2 + (height - 2)^2";
  for (const objective of [formula, { formula }, await createObjective(formula)]) {
    const { x, variables } = await minimize(objective, { seed: 1 });
    assert.deepEqual(
      [variables, x.map(Math.round)],
      [
        ["height", "width"],
        [2, 1],
      ],
    );
  }
});

test("a built-in needs no options, and takes its size from them", async () => {
  assertClose((await minimize("rosenbrock")).x, [1, 1], 1e-6);
  assert.equal((await minimize("sphere", { lower: filled(5, -1), upper: 1 })).x.length, 5);
});

test("the reported seed repeats a run that had none", async () => {
  const first = await minimize(rosenbrock, { x0 });
  assert.deepEqual(await minimize(rosenbrock, { x0, seed: first.seed }), first);
});

test("typed arrays are vectors, and are read at the call", async () => {
  const start = Float64Array.from(x0);
  const pending = minimize(rosenbrock, { x0: start, sigma: Float32Array.of(1, 1), seed: 1 });
  start.fill(50);
  assert.deepEqual(await pending, await minimize(rosenbrock, { x0, sigma: 1, seed: 1 }));
});

test("misread calls get an error that shows the accepted form", async () => {
  for (const [options, message] of [
    [{ x0, maxEvalz: 9 }, /"maxEvalz" is not an option; did you mean "maxEvaluations"/],
    [{ x0, onGenerations() {} }, /did you mean "onGeneration"/],
    [{ x0, bounds: [[0, 2]] }, /lower: \[0, 1\], upper: \[2, 5\]/],
    [{ x0, sigma: null }, /sigma is null; it must be a number/],
    [{ x0, sigma: "0.5" }, /sigma is "0.5"; it must be a number/],
    [{ x0, sigma: [1, 0] }, /sigma\[1\] is 0; it must be a number/],
    [{ x0, lower: [0, 0, 0] }, /lower is \[0, 0, 0\], of length 3.*each of the 2 variables/],
    [{ x0, lower: 2, upper: 1 }, /lower\[0\] is 2; it must be at most upper\[0\]/],
    [{ x0, lower: 0 }, /x0\[0\] is -1.2; it must be within the bounds/],
    [{ x0: [1, Number.NaN] }, /x0\[1\] is NaN/],
    [{ x0: [] }, /x0 is \[\]; it must be a list of numbers/],
    [{ x0: 3 }, /x0 is 3; it must be a list of numbers/],
    [{ lower: [0, 0] }, /x0 is missing/],
    [x0, /options is a list of length 2; it must be an object/],
    [{ x0, method: "Nelder Mead" }, /did you mean "nelder-mead"/],
    [{ x0, method: "nelder-mead", populationSize: 9 }, /populationSize is not an option of/],
    [{ x0, method: "nelder-mead", simplex: [x0, x0] }, /it must be 3 points of length 2/],
    [{ x0, covariance: "none", cMu: 0.1 }, /cMu has no effect/],
    [{ x0, c1: 0.6, cMu: 0.6 }, /together they must be at most 1/],
    [{ x0, populationSize: 1 }, /populationSize is 1; it must be at least 2/],
    [{ x0, method: "cem", eliteCount: 1, smoothing: 0 }, /one point has no spread/],
    [{ x0, seed: 1.5 }, /seed is 1.5; it must be an integer from 0 to 4294967295/],
    [{ x0, concurrency: 0 }, /concurrency is 0/],
    [{ x0, signal: new AbortController() }, /it must be an AbortSignal/],
  ]) {
    await assert.rejects(minimize(sphere, options), message);
  }
  await assert.rejects(minimize("x + y", { x0: [1, 2, 3] }), /3.*2 variables/);
  await assert.rejects(createOptimizer({ x0, concurrency: 2 }), /of minimize only/);
});

test("sizes past a limit are refused, and counts do not wrap", async () => {
  const cyclic = { x0 };
  cyclic.sigma = cyclic;
  for (const [options, message] of [
    [{ x0: filled(2001, 0) }, /2001 variables; the limit with a full covariance is 2000/],
    [{ x0: filled(100_001, 0), covariance: "diagonal" }, /the limit .* is 100000/],
    [{ x0: filled(100, 0), populationSize: 100_001 }, /the limit is 100000/],
    [{ x0, populationSize: 2 ** 31 }, /populationSize is 2147483648/],
    [{ x0, populationSize: 2 ** 32 + 6 }, /populationSize is 4294967302/],
    [{ x0, seed: 2 ** 32 }, /seed is 4294967296/],
    [{ x0: new Array(2 ** 32 - 1) }, /too large/],
    [cyclic, /nested/],
  ]) {
    await assert.rejects(createOptimizer(options), message);
  }
  const result = await minimize(sphere, { x0, maxEvaluations: 2 ** 32 + 1 });
  assert.equal(result.stop, "converged");
});

test("one elite still finds the minimum", async () => {
  const { x } = await minimize(sphere, { x0, method: "cem", eliteCount: 1, seed: 1 });
  assertClose(x, [0, 0], 1e-6);
});

test("a narrow peak far from zero is fitted from a rough guess, with no sigma", async () => {
  for (const centre of [20, 1549, 1e6]) {
    const peak = (t, [height, at, width, floor]) =>
      height * Math.exp(-(((t - at) / width) ** 2) / 2) + floor;
    const times = Array.from({ length: 40 }, (_, i) => centre + 0.4 * (i - 19));
    const misfit = (x) => sum(times, (t) => (peak(t, x) - peak(t, [3, centre, 1, 0.2])) ** 2);
    for (const x0 of [
      [2.5, centre + 0.3, 2, 0.1],
      [2.5, centre - 1.5, 1, 0.1],
    ]) {
      const { f, stop } = await minimize(misfit, { x0, seed: 1, maxEvaluations: 10_000 });
      assert.deepEqual([f < 1e-12, stop], [true, "converged"], `from ${x0}`);
    }
  }
});

test("a minimum at zero beside an active bound does not take the whole budget", async () => {
  const objective = ([x, y]) => x / 1e5 + (y / 1e8) ** 4;
  for (const seed of [1, 2, 3]) {
    const { stop, evaluations } = await minimize(objective, {
      x0: [5e4, -1.5e8],
      lower: [0, -Infinity],
      upper: [3e5, Infinity],
      seed,
    });
    assert.equal(stop, "converged");
    assertWithin(evaluations, [0, 10_000]);
  }
});

test("an objective that throws rejects with its error and the best so far", async () => {
  for (const wrap of [(f) => f, (f) => async (x) => f(x)]) {
    const cause = new RangeError("the simulation failed");
    const values = [];
    const objective = wrap((x) => {
      if (values.length === 40) throw cause;
      return values[values.push(sphere(x)) - 1];
    });
    await assert.rejects(minimize(objective, { x0 }), (error) => {
      assert.equal(error.cause, cause);
      assert.match(error.message, /the simulation failed/);
      assert.equal(error.result.f, Math.min(...values));
      return true;
    });
  }
});

test("an objective must give a number", async () => {
  for (const value of [undefined, null, "1", [1], 1n, true]) {
    await assert.rejects(
      minimize(() => value, { x0 }),
      /objective's value is .*must be a number/,
    );
    await assert.rejects(
      minimize(async () => value, { x0 }),
      /must be a number/,
    );
  }
});

test("an objective may itself minimize, and make the memory grow", async () => {
  const large = [];
  const outer = async ([a]) => {
    if (large.length < 3) large.push(await createOptimizer({ x0: filled(1000, 0) }));
    return (await minimize(([b]) => (b - a) ** 2 + (a - 2) ** 2, { x0: [0], seed: 1 })).f;
  };
  assertClose((await minimize(outer, { x0: [0], method: "nelder-mead" })).x, [2], 1e-6);
  for (const optimizer of large) optimizer.dispose();
});

test("it yields to timers, and an abort resolves with the best so far", async () => {
  for (const objective of [sphere, "sphere", async (x) => sphere(x)]) {
    const result = await minimize(objective, { ...endless, signal: AbortSignal.timeout(20) });
    assert.equal(result.stop, "aborted");
    assertWithin(result.f, [0, sphere(x0)]);
  }
});

test("a signal that is aborted already gives x0", async () => {
  for (const objective of [sphere, "sphere"]) {
    const { x, evaluations, stop } = await minimize(objective, { x0, signal: AbortSignal.abort() });
    assert.deepEqual([x, evaluations, stop], [x0, 1, "aborted"]);
  }
});

test("an abort does not wait for a call that never answers", async () => {
  const controller = new AbortController();
  let calls = 0;
  const objective = async (x) =>
    ++calls === 20 ? new Promise(() => controller.abort()) : sphere(x);
  const result = await minimize(objective, { x0, signal: controller.signal });
  assert.deepEqual([result.stop, result.evaluations], ["aborted", 20]);
});

test("concurrency bounds the calls in flight", async () => {
  for (const concurrency of [undefined, 4]) {
    let inFlight = 0;
    let most = 0;
    const objective = async (x) => {
      most = Math.max(most, ++inFlight);
      await sleep(x[0] > 0 ? 1 : 3);
      inFlight--;
      return sphere(x);
    };
    await minimize(objective, { x0, concurrency, maxEvaluations: 30 });
    assert.deepEqual([most, inFlight], [concurrency ?? 1, 0]);
  }
});

test("onGeneration hears of each generation, and may abort", async () => {
  for (const objective of [sphere, "sphere"]) {
    const controller = new AbortController();
    const heard = [];
    const onGeneration = ({ generation, evaluations }) =>
      heard.push([generation, evaluations]) === 3 && controller.abort();
    const result = await minimize(objective, { x0, onGeneration, signal: controller.signal });
    assert.deepEqual(heard.flat(), [1, 7, 2, 13, 3, 19]);
    assert.deepEqual([result.generations, result.evaluations], [3, 19]);
  }
});

test("given tolerances are absolute, and end a run early", async () => {
  const full = await minimize(sphere, { x0, seed: 1 });
  for (const tolerance of [{ toleranceX: 1e-3 }, { toleranceF: 1e-3 }]) {
    const { f, stop, evaluations } = await minimize(sphere, { x0, seed: 1, ...tolerance });
    assert.equal(stop, "converged");
    assertWithin(f, [1e-16, 1e-3]);
    assertWithin(evaluations, [1, full.evaluations / 2]);
  }
});

test("restarts are not scattered over bounds that only mean far away", async () => {
  const options = {
    x0: filled(4, 3),
    sigma: 2,
    restarts: 6,
    target: 1e-8,
    lower: -1e20,
    upper: 1e20,
  };
  for (const seed of [1, 2, 3]) {
    assert.equal((await minimize("rastrigin", { ...options, seed })).stop, "target");
  }
});

test("restarts double the population, and bipop adds small runs between", async () => {
  const sizes = async (restartStrategy) => {
    const options = { x0: [3, 3], sigma: 2, seed: 1, restarts: 4, restartStrategy };
    const seen = [];
    const onGeneration = ({ populationSize }) =>
      seen.at(-1) === populationSize || seen.push(populationSize);
    await minimize("rastrigin", { ...options, onGeneration });
    return seen;
  };
  assert.deepEqual(await sizes("ipop"), [6, 12, 24, 48, 96]);
  const bipop = await sizes("bipop");
  assert.equal(bipop.at(-1), 96);
  assert.ok(bipop.some((size, i) => size < bipop[i - 1]));
});

test("CMA-ES shortens only told steps that no sample could have taken", async () => {
  const meanAfter = async (far) => {
    const optimizer = await createOptimizer({ x0: [0, 0], sigma: 1, seed: 1 });
    optimizer.tell([[far, 0], ...filled(5, [0, 0])], [0, 1, 2, 3, 4, 5]);
    return optimizer.state.mean[0];
  };
  assertClose(await meanAfter(6), 6 * 0.637, 1e-3);
  assertWithin(await meanAfter(1e9), [1, 2]);
});

test("a disposed optimizer says so, and its points stay usable", async () => {
  const optimizer = await createOptimizer({ x0 });
  const points = drive(optimizer, sphere, 1);
  optimizer.dispose();
  optimizer.dispose();
  const uses = [() => optimizer.ask(), () => optimizer.tell(points, points.map(sphere))];
  for (const use of [
    ...uses,
    () => optimizer.state,
    () => optimizer.stop,
    () => optimizer.save(),
  ]) {
    assert.throws(use, /this optimizer has been disposed/);
  }
  assert.ok(points.flat().every(Number.isFinite));
});
