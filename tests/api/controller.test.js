import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { createController } from "fogwalk";

const weightings = ["mppi", "cem", "best", "icem"];
const rest = [0, 0, 0, 0];
const cart = (costs) => ({
  state: ["x", "v"],
  controls: ["a"],
  dynamics: { v: "a", x: "v" },
  costs,
});

function drive(controller, steps, state = controller.settings.state.map(() => 0)) {
  const actions = [];
  for (let step = 0; step < steps; step++) {
    actions.push(controller.plan(state).action);
    state = controller.advance(state, actions.at(-1));
  }
  return { state, actions };
}
const run = async (options, steps = 80) =>
  drive(await createController({ seed: 1, ...options }), steps);

function assertClose(actual, expected, tolerance) {
  const close = expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance);
  assert.ok(close, `${actual} is not within ${tolerance} of ${expected}`);
}

test("with no options it reports a random seed, which repeats the run", async () => {
  const controller = await createController();
  assert.deepEqual(controller.settings.obstacles, [{ x: 2.3, y: 0, radius: 0.5 }]);
  assert.deepEqual(drive(controller, 5), await run({ seed: controller.seed }, 5));
  assert.deepEqual(await run({ seed: 0 }, 5), await run({ seed: 0 }, 5));
  assert.notDeepEqual(await run({ seed: 0 }, 5), await run({ seed: 1 }, 5));
});

test("it follows a goal that moves mid-run", async () => {
  const controller = await createController({ seed: 1 });
  const { state } = drive(controller, 60);
  assertClose(state, [4.6, 0], 0.3);
  controller.update({ goal: new Float64Array([1, 3]), obstacles: [], samples: 501, horizon: 30 });
  assertClose(drive(controller, 60, state).state, [1, 3], 0.3);
});

test("an update that changes nothing leaves the run as it was", async () => {
  for (const weighting of weightings) {
    const controller = await createController({ seed: 1, weighting });
    const { state } = drive(controller, 5);
    controller.update({ goal: [4.6, 0] });
    assert.deepEqual(drive(controller, 5, state).state, (await run({ weighting }, 10)).state);
  }
  const model = cart({ miss: "(x - 2)^2" });
  const tuned = await createController({ seed: 1, model });
  const { state } = drive(tuned, 5);
  tuned.update({ horizon: 25 });
  assert.deepEqual(drive(tuned, 5, state).state, (await run({ model }, 10)).state);
});

test("an update drops the options that it supersedes, and null restores a default", async () => {
  const controller = await createController({ seed: 1, temperature: 2 });
  assert.equal(controller.plan(rest).temperature, 2);
  controller.update({ temperature: null });
  assertClose([controller.plan(rest).effectiveSamples], [8], 0.2);
  controller.update({ temperature: 2 });
  controller.update({ weighting: "cem", eliteCount: 5 });
  assert.equal(controller.plan(rest).effectiveSamples, 5);
  controller.update({ weighting: "best" });
  assert.equal(controller.plan(rest).effectiveSamples, 1);
});

test("advance is a semi-implicit Euler step of the clamped action", async () => {
  const step = async (model, state, action) =>
    (await createController({ model })).advance(state, action);
  assertClose(await step("point-mass", [1, 2, 3, 4], [10, -1]), [1.37, 2.39, 3.7, 3.9], 1e-12);
  for (let angle = -50; angle < 50; angle += 3.7) {
    const spin = 1 + 0.05 * (2 - 9.81 * Math.sin(angle));
    assertClose(await step("pendulum", [angle, 1], [2]), [angle + 0.05 * spin, spin], 1e-10);
    const heading = angle + 0.1;
    const moved = [0.2 * Math.cos(heading), 0.2 * Math.sin(heading), heading, 2];
    assertClose(await step("car", [0, 0, angle, 1.9], [1, 0.5]), moved, 1e-10);
  }
});

test("a model of formulas reaches its cheapest state, whatever the cost's scale", async () => {
  const scaled = (scale) => run({ model: cart({ miss: `${scale} ((x - 2)^2 + 0.1 v^2)` }) });
  const { state } = await scaled(1);
  assertClose(state, [2, 0], 0.2);
  for (const scale of [1e-12, 1e12]) {
    const first = async (factor) => (await scaled(factor)).actions.slice(0, 5).flat();
    assertClose(await first(scale), await first(1), 1e-6);
  }
});

test("a model of formulas with x and y avoids obstacles on the way to its own goal", async () => {
  const model = {
    state: ["x", "y"],
    controls: ["u", "v"],
    dynamics: ["u", "v"],
    costs: { goal: "(x - 3)^2 + y^2" },
  };
  const obstacles = [{ x: 1.5, y: 0, radius: 0.5 }];
  const controller = await createController({ model, obstacles, limit: 3, seed: 1 });
  let state = [0, 0];
  for (let step = 0; step < 50; step++) {
    ({ state } = drive(controller, 1, state));
    assert.ok(Math.hypot(state[0] - 1.5, state[1]) >= 0.5);
  }
  assertClose(state, [3, 0], 0.3);
  assert.ok(controller.explain().costs.goal > 0);
});

test("a goal may be a model's only cost", async () => {
  for (const costs of [{}, undefined]) {
    const model = { state: ["x", "y"], controls: ["u", "v"], dynamics: ["u", "v"], costs };
    assertClose((await run({ model, goal: [3, -1] })).state, [3, -1], 0.05);
  }
});

const mass = (rate) => ({ ...cart({ miss: "(x - 1)^2 + 0.1 v^2" }), dynamics: ["v", rate] });
const thermostat = {
  model: {
    state: ["T"],
    controls: ["power"],
    dynamics: ["(power - 100 (T - 10)) / 100000"],
    costs: { miss: "(T - 21)^2" },
  },
  dt: 60,
  lower: 0,
  upper: 2000,
};

test("without a sigma, a model of formulas settles on the steady action that it needs", async () => {
  const cases = [
    ["a thermostat", thermostat, 21, 1100],
    ["a spring, far below its limit", { model: mass("a - 2x - 0.5v"), limit: 1000 }, 1, 2],
    ["a heavy load, with no limit", { model: mass("a/50 - 10") }, 1, 500],
    ["a light one", { model: mass("1000000a - 10") }, 1, 1e-5],
  ];
  for (const [name, options, place, steady] of cases) {
    for (const weighting of weightings) {
      const { state, actions } = await run({ ...options, weighting }, 200);
      const shares = [state[0] / place, ...actions.slice(-20).map(([action]) => action / steady)];
      const settled = shares.every((share) => Math.abs(share - 1) < 0.03);
      assert.ok(settled, `${weighting} leaves ${name} at ${state}, with ${actions.at(-1)}`);
    }
  }
});

test("without a sigma, even the first actions are of the size that is needed", async () => {
  const { actions } = await run({ model: mass("a - 2x - 0.5v"), limit: 1e6 }, 10);
  assert.ok(Math.max(...actions.flat().map(Math.abs)) < 50, `${actions}`);
});

test("without a sigma, it answers a push after a long rest", async () => {
  const controller = await createController({ model: mass("a/100"), seed: 1 });
  const [x, v] = drive(controller, 200, [1, 0]).state;
  assertClose([x, v], [1, 0], 1e-3);
  assertClose(drive(controller, 25, [x, v + 3]).state, [1, 0], 0.2);
});

test("without a sigma, a cart-pole swings up and stays up", async () => {
  const push = "(F + 0.05 w^2 sin(a)) / 1.1";
  const turn = `(9.81 sin(a) - cos(a) * ${push}) / (2/3 - cos(a)^2 / 22)`;
  const model = {
    state: ["x", "v", "a", "w"],
    controls: ["F"],
    dynamics: ["v", `${push} - cos(a) * ${turn} / 22`, "w", turn],
    costs: { height: "10 (1 - cos(a))", rest: "0.5 x^2 + 0.05 v^2 + 0.05 w^2" },
  };
  for (const limit of [20, 1000, undefined]) {
    const controller = await createController({ model, limit, dt: 0.04, seed: 1 });
    const [, , angle, spin] = drive(controller, 200, [0, 0, Math.PI, 0]).state;
    assertClose([Math.cos(angle), spin], [1, 0], 0.1);
  }
});

test("without a sigma, a control that is a heading leads to the goal", async () => {
  const model = { state: ["x", "y"], controls: ["a"], dynamics: ["cos(a)", "sin(a)"] };
  for (const limit of [Math.PI, 100, undefined]) {
    const controller = await createController({ model, goal: [-3, 1], limit, seed: 1 });
    const [x, y] = drive(controller, 100, [0, 0]).state;
    assertClose([x + 3, y - 1], [0, 0], 0.3);
  }
});

test("without a sigma, a saturated control does not stay stuck", async () => {
  const model = { ...mass("clamp(a, -1, 1)"), costs: { miss: "(x - 10)^2 + v^2" } };
  for (let seed = 1; seed <= 8; seed++) {
    const controller = await createController({ model, seed });
    assertClose(drive(controller, 250, [0, 0]).state, [10, 0], 0.05);
  }
});

test("a time step that is too long for the dynamics is refused, and changes nothing", async () => {
  const motor = {
    state: ["i", "w"],
    controls: ["V"],
    dynamics: ["(V - 2i - 0.05w) / 0.001", "(0.05i - 0.0001w) / 0.0001"],
    costs: { miss: "(w - 100)^2" },
  };
  const options = { model: motor, limit: 12, seed: 1 };
  const controller = await createController(options);
  assert.throws(() => controller.plan([0, 0]), /dt is 0.1; it must be shorter, since i overshoots/);
  controller.update({ dt: 0.0004 });
  const fresh = await createController({ ...options, dt: 0.0004 });
  assert.deepEqual(controller.plan([0, 0]), fresh.plan([0, 0]));
});

test("lower and upper bound each control in place of the limit", async () => {
  const { actions } = await run({ lower: [1, -2], upper: [2, Infinity], limit: 0.5 }, 20);
  assert.ok(actions.every(([ax, ay]) => ax >= 1 && ax <= 2 && ay >= -2));
  assert.ok(actions.some(([, ay]) => Math.abs(ay) > 0.5));
  const oneSided = await createController({ lower: 0 });
  assert.deepEqual([...oneSided.settings.lower, ...oneSided.settings.upper], [0, 0, 7, 7]);
  assertClose(oneSided.advance(rest, [-5, 9]), [0, 0.07, 0, 0.7], 1e-12);
});

test("rollouts with a NaN cost get no weight", async () => {
  for (const weighting of weightings) {
    const model = cart({ miss: "(x - 2)^2 + 0.1 v^2", wall: "0.001 sqrt(1 - x)" });
    const { state } = await run({ model, weighting, samples: 1024 }, 40);
    assert.ok(state[0] > 0.5 && state[0] <= 1, `${weighting} ends at ${state}`);
  }
});

test("a refused call changes nothing", async () => {
  const options = { model: cart({ wall: "sqrt(50 - x)" }), seed: 1 };
  const controller = await createController(options);
  assert.throws(() => controller.plan([1000, 0]), /no rollout .* has a finite cost/);
  assert.throws(() => controller.plan([0, NaN]), /state is \[0, NaN\]; .* 2 finite numbers/);
  assert.throws(() => controller.advance([0, 0], [1, 2]), /action is \[1, 2\]/);
  assert.throws(() => controller.update({ horizon: 5, sigma: -1 }), /sigma is -1/);
  assert.throws(() => controller.update({ gaol: null }), /"gaol" is not an option/);
  assert.throws(() => controller.update(3), /options is 3/);
  assert.throws(() => controller.explain(), /call plan\(state\) first/);
  assert.deepEqual(drive(controller, 5), await run(options, 5));
  controller.dispose();
  controller.dispose();
  assert.throws(() => controller.plan([0, 0]), /controller has been disposed/);
});

test("a constant cost gives equal weights", async () => {
  const controller = await createController({ model: cart({ flat: "1" }), seed: 1 });
  for (let step = 0; step < 3; step++) {
    assertClose([controller.plan([0, 0]).effectiveSamples], [256], 1e-6);
  }
});

test("a control without noise stays at zero, also with a control cost", async () => {
  const covariance = [
    [9, 0],
    [0, 0],
  ];
  for (const noise of [{ sigma: [3, 0] }, { noiseCovariance: covariance }]) {
    const { state, actions } = await run({ ...noise, gamma: 0.01, obstacles: [] });
    assertClose(state, [4.6, 0], 0.3);
    assert.ok(actions.every((action) => action[1] === 0));
  }
});

test("actions stay finite and within the limit, at any size", async () => {
  const options = fc.record({
    model: fc.constantFrom("point-mass", "car", "pendulum"),
    weighting: fc.constantFrom(...weightings),
    samples: fc.oneof(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 4000 })),
    horizon: fc.integer({ min: 1, max: 9 }),
    limit: fc.double({ min: 0, max: 9, noNaN: true }),
    gamma: fc.constantFrom(0, 1),
  });
  const holds = async (given) =>
    (await run(given, 4)).actions.flat().every((control) => Math.abs(control) <= given.limit);
  await fc.assert(fc.asyncProperty(options, holds), { seed: 1, numRuns: 200 });
});

test("explain gives the plan's path and costs, and the best rollouts first", async () => {
  const controller = await createController({ seed: 1, weighting: "best", samples: 10 });
  const { action } = controller.plan(rest);
  const { plan, path, costs, rollouts } = controller.explain(50);
  assert.deepEqual(plan[0], action);
  assert.deepEqual(path.slice(0, 2), [rest, controller.advance(rest, action)]);
  assert.deepEqual(rollouts.ranks, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  const misses = path.slice(1).map(([x, y]) => 0.1 * ((x - 4.6) ** 2 + y ** 2));
  assertClose([costs.goal], [misses.reduce((sum, miss) => sum + miss)], 1e-9);
  assertClose(rollouts.paths, path.flat(), 1e-5);
});

test("bad options are refused by name", async () => {
  const model = cart({ miss: "x^2" });
  const refusals = [
    [{ sampels: 9 }, /did you mean "samples"/],
    [{ model: "pendulm" }, /did you mean "pendulum"/],
    [{ samples: 2 ** 32 }, /samples is 4294967296/],
    [{ samples: 1e6, horizon: 2000 }, /samples × horizon × controls is .*at most 10000000/],
    [{ weighting: "cem", temperature: 1 }, /temperature is 1; only/],
    [{ eliteCount: 3 }, /eliteCount is 3; only/],
    [{ weighting: "cem", eliteCount: 300 }, /at most samples, which is 256/],
    [{ goal: [1, 2, 3] }, /goal is \[1, 2, 3\]/],
    [{ obstacles: [{ x: 1, y: 2 }] }, /obstacles\[0\].radius is missing/],
    [{ obstacles: [1, 2, 3] }, /obstacles is \[1, 2, 3\]/],
    [{ sigma: [1, 2, 3] }, /each of the 2 controls/],
    [{ noiseCovariance: [[1]] }, /must be 2 by 2/],
    [{ model: "pendulum", noiseCovariance: [[-1]] }, /positive definite/],
    [{ model: "pendulum", goal: [1, 1] }, /goal needs a model with the state variables x and y/],
    [{ model: { ...model, dynamics: ["v"] } }, /model.dynamics is \["v"\]/],
    [{ model: { ...model, dynamics: ["x + v*dt", "a"] } }, /model.dynamics.x/],
    [{ model: { ...model, controls: ["x"] } }, /model.controls repeats "x"/],
    [{ model: cart({ miss: "x +" }) }, /model.costs.miss/],
    [{ model: cart(undefined) }, /model.costs is missing/],
    [{ model: cart({}) }, /model.costs is missing; give a goal/],
    [{ model: cart(["x^2"]) }, /model.costs is \["x\^2"\]/],
    [{ lower: [0, 8] }, /ay has lower 8 and upper 7/],
    [{ lower: Infinity, upper: Infinity }, /ax has lower Infinity/],
  ];
  for (const [options, message] of refusals)
    await assert.rejects(createController(options), message);
});

test("formula dynamics conserve a total, in whichever order the variables are listed", async () => {
  const dynamics = { S: "-3 S I", I: "3 S I - I / 2", R: "I / 2" };
  for (const [state, start] of [
    [
      ["S", "I", "R"],
      [0.9, 0.1, 0],
    ],
    [
      ["R", "I", "S"],
      [0, 0.1, 0.9],
    ],
  ]) {
    const model = { state, controls: ["u"], dynamics, costs: { effort: "u^2" } };
    const controller = await createController({ model });
    let now = start;
    for (let step = 0; step < 100; step++) now = controller.advance(now, [0]);
    assert.ok(Math.abs(now[0] + now[1] + now[2] - 1) < 1e-12 && now[state.indexOf("R")] > 0.9);
  }
});
