import { createController } from "fogwalk";
import {
  drag,
  expect,
  expectPicture,
  nextFrames,
  positionOf,
  seek,
  stateOf,
  test,
} from "./support.js";

const mppi = (attributes = "", children = "") =>
  `<fogwalk-mppi ${attributes}>${children}</fogwalk-mppi>`;
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const handle = (figure, id) => figure.locator(`[data-handle="${id}"]`);
const openSettings = (figure) => figure.getByRole("button", { name: "Settings" }).click();

const golden = {
  "point-mass": [17.2168],
  weightings: [17.2168, 20.9466, 15.229],
  slalom: [18.6387],
  car: [20.8267],
  pendulum: [20.3693],
};

for (const [preset, costs] of Object.entries(golden)) {
  test(`${preset} arrives without a collision, on its golden run`, async ({ open }) => {
    const figure = await open(mppi(`preset="${preset}"`));
    const { frame, runs } = await seek(figure, Infinity);
    expect(frame).toBe(80);
    for (const run of runs) expect(run).toMatchObject({ arrived: true, collisions: 0 });
    expect(runs.map(({ cost }) => Number(cost.toPrecision(6)))).toEqual(costs);
    await seek(figure, 8);
    await expectPicture(figure, `mppi-${preset}`);
  });
}

test("it shows the run that the library computes, and the action about to be taken", async ({
  open,
}) => {
  const figure = await open(mppi('samples="100" gamma="0.2"'));
  const controller = await createController({ samples: 100, gamma: 0.2, seed: 1 });
  let state = [0, 0, 0, 0];
  let cost = 0;
  for (let frame = 0; frame < 12; frame++) {
    const decision = controller.plan(state);
    const shown = await seek(figure, frame);
    expect(shown).toMatchObject({ state, ...decision, planCosts: controller.explain().costs });
    expect(shown.cost).toBeCloseTo(cost, 9);
    state = controller.advance(state, decision.action);
    const [x, y, vx, vy] = state;
    cost += 0.1 * ((x - 4.6) ** 2 + y ** 2 + 0.1 * (vx ** 2 + vy ** 2));
  }
  await expect(figure.locator(".readouts")).toContainText((await stateOf(figure)).cost.toFixed(1));
});

test("rewinding replays a dragged goal, a push, a new obstacle and new settings", async ({
  open,
  page,
}) => {
  const figure = await open(mppi());
  await seek(figure, 10);
  await drag(figure, "goal", [4, 1.2]);
  const { state: before } = await seek(figure, 14);
  await drag(figure, "push", [before[0], before[1] + 0.5]);
  const pushed = await stateOf(figure);
  expect(pushed.state[3] - before[3]).toBeCloseTo(1.5, 1);
  await seek(figure, 17);
  const { x, y } = await positionOf(figure, [1, 1]);
  await page.mouse.click(x, y);
  await openSettings(figure);
  await figure.getByLabel("Weighting").selectOption("icem");
  await figure.getByLabel("Rollouts K").press("End");
  const end = await seek(figure, Infinity);
  expect(end).toMatchObject({ weighting: "icem", samples: 4000, effectiveSamples: 500 });
  expect(end.obstacles).toHaveLength(2);
  expect(distance(end.state, [4, 1.2])).toBeLessThan(0.3);

  expect(await seek(figure, 9)).toMatchObject({ goal: [4.6, 0], weighting: "mppi", samples: 256 });
  await expect(figure.getByLabel("Weighting")).toHaveValue("mppi");
  expect(await seek(figure, 14)).toEqual(pushed);
  expect(await seek(figure, Infinity)).toEqual(end);
});

test("an obstacle can be dragged while it plays", async ({ open }) => {
  const figure = await open(mppi('frame="30" autoplay'));
  await drag(figure, "obstacle-0", [1, -1]);
  await expect(figure).toHaveAttribute("data-state", "playing");
  const [{ x, y }] = (await stateOf(figure)).obstacles;
  expect(distance([x, y], [1, -1])).toBeLessThan(0.03);
});

test("an edit at the end makes the run go on", async ({ open }) => {
  const figure = await open(mppi('frame="80"'));
  await drag(figure, "goal", [3, 1.2]);
  await expect(figure).toHaveAttribute("data-state", "playing");
  expect(distance((await seek(figure, Infinity)).state, [3, 1.2])).toBeLessThan(0.3);
});

test("the keyboard moves, adds, removes and pushes", async ({ open, page }) => {
  const figure = await open(mppi());
  const press = async (id, key) => {
    await handle(figure, id).press(key);
    await stateOf(figure);
    await nextFrames(page);
    return stateOf(figure);
  };
  expect((await press("goal", "Shift+ArrowUp")).goal[1]).toBeGreaterThan(0.3);
  await expect(figure).toHaveAttribute("goal", /^4.6, 0\.\d+$/);
  await figure.getByRole("button", { name: "Step" }).press("Enter");
  const { state } = await stateOf(figure);
  await press("cursor-0", "Shift+ArrowDown");
  expect((await press("cursor-0", "Enter")).obstacles).toHaveLength(2);
  expect((await press("obstacle-0", "Delete")).obstacles).toMatchObject([{ radius: 0.4 }]);
  expect((await press("push", "ArrowLeft")).state[2]).toBeLessThan(state[2] - 0.2);
  await expect(figure.locator(".summary")).toContainText("After 0.10 s. MPPI: x = ");
});

test("a push swings the pendulum and swerves the car", async ({ open }) => {
  const pendulum = await open(mppi('preset="pendulum"'));
  await drag(pendulum, "push", [0.5, -1]);
  expect((await stateOf(pendulum)).state[1]).toBeCloseTo(1.5, 1);
  const car = await open(mppi('preset="car"'));
  await drag(car, "push", [0, 1]);
  expect((await stateOf(car)).state[2]).toBeGreaterThan(0.5);
});

test("the settings switch the temperature, the weighting and the model", async ({ open }) => {
  const figure = await open(mppi('temperature="10" goal="3, 1"'));
  expect((await stateOf(figure)).effectiveSamples).toBeGreaterThan(20);
  await openSettings(figure);
  await figure.getByLabel("Temperature").press("Home");
  expect((await stateOf(figure)).effectiveSamples).toBeCloseTo(8, 0);
  await figure.getByLabel("Temperature").press("End");
  await figure.getByLabel("Weighting").selectOption("side by side");
  await figure.getByLabel("Model").selectOption("pendulum");
  const { runs } = await stateOf(figure);
  expect(runs.map((run) => run.temperature)).toEqual([100, null, null]);
  await figure.getByLabel("Weighting").selectOption("best");
  expect((await stateOf(figure)).runs).toMatchObject([{ effectiveSamples: 1, state: [0, 0] }]);
});

test("rivals are children, and the charts explain their moves", async ({ open }) => {
  const children = `<fogwalk-run temperature="0.1" label="&lt;b>cold"></fogwalk-run>
    <fogwalk-run temperature="10" label="hot"></fogwalk-run>`;
  const figure = await open(mppi('frame="5"', children));
  await figure.getByRole("button", { name: "Why this move?" }).click();
  const [cold, hot] = (await stateOf(figure)).runs;
  expect(hot.effectiveSamples).toBeGreaterThan(10 * cold.effectiveSamples);
  expect(cold.planCosts.obstacles).toBe(0);
  expect(cold.meanCosts.obstacles).toBeGreaterThan(1);
  await expect(figure.locator(".series").first()).toHaveText("<b>cold");
  await expectPicture(figure, "mppi-decision");
});

test("a model of formulas is drawn in the plane of its variables", async ({ open }) => {
  const model = {
    state: ["p", "v"],
    controls: ["a"],
    dynamics: ["v", "a - p"],
    costs: { miss: "(p - 1)^2" },
  };
  const figure = await open(mppi(`model='${JSON.stringify(model)}' limit="4" frame="40"`));
  expect((await stateOf(figure)).state[0]).toBeCloseTo(1, 0);
  await expectPicture(figure, "mppi-formulas");
});

test("plot picks the variables that are drawn", async ({ open }) => {
  const model = `{ state: ["x", "y", "theta"], controls: ["u"], dynamics: ["1", "0", "u"], costs: { up: "theta^2" } }`;
  const figure = await open(mppi(`model='${model}' limit="1" plot="theta x"`));
  const texts = () => figure.evaluate(({ panels }) => panels[0].marks.map(({ text }) => text));
  await expect.poll(texts).toEqual(expect.arrayContaining(["theta", "x"]));
  for (const [name, text, message] of [
    ["goal", "1, 1", "where there is a goal or an obstacle"],
    ["plot", "omega", "one or two of x, y, theta"],
  ]) {
    await figure.evaluate((element, pair) => element.setAttribute(...pair), [name, text]);
    await expect(figure.getByRole("alert")).toContainText(message);
  }
});

test("a wrong attribute is explained, and mending it brings the figure back", async ({ open }) => {
  const figure = await open(mppi());
  const faults = [
    ["compare", "mppi, cme", 'did you mean "cem"'],
    ["samples", "100000", "a figure takes at most 2,000,000"],
    ["obstacles", '[{"x": 1, "y": 0}]', "obstacles[0].radius is missing"],
    ["plot", "x", "left out for a built-in model"],
    ["start", "1, 2", "each of the 4 state variables"],
  ];
  for (const [name, text, message] of faults) {
    await figure.evaluate((element, pair) => element.setAttribute(...pair), [name, text]);
    await expect(figure.getByRole("alert")).toContainText(message);
    await figure.evaluate((element, attribute) => element.removeAttribute(attribute), name);
    await expect(figure).toHaveAttribute("data-state", "paused");
  }
});

const lone = (rate) =>
  `model='{ state: ["T"], controls: ["u"], dynamics: { T: "${rate}" }, costs: { miss: "(T - 21)^2" } }'`;

test("a lone variable is drawn against time, and cannot collide", async ({ open }) => {
  const figure = await open(
    mppi(`${lone("u - 0.1(T - 10)")} start="15" lower="0" upper="3" frame="80"`),
  );
  const { y, texts } = await figure.evaluate(({ panels: [{ camera, marks }] }) => ({
    y: camera.y,
    texts: marks.map(({ text }) => text),
  }));
  expect(y[0] < 15 && y[1] > 21).toBe(true);
  expect(texts).toEqual(expect.arrayContaining(["T", "Δt (s)"]));
  await expect(figure.getByText("collisions")).toHaveCount(0);
});

test("a model that diverges in a seek is explained, and throws nothing", async ({ open }) => {
  const figure = await open(mppi(lone("T^2 + 1 + 0u")));
  expect((await seek(figure, 80)).error).toContain("has a finite cost");
});

test("a small λ keeps to its place among the readouts", async ({ open }) => {
  const figure = await open(mppi('temperature="9.1e-5"'));
  const spill = await figure
    .locator(".readout .number")
    .evaluateAll((all) => all.map((one) => one.scrollWidth - one.clientWidth));
  expect(spill).toEqual([0, 0, 0, 0]);
});

test("a goal off the usual map has room around it", async ({ open }) => {
  const figure = await open(mppi('model="car" goal="4, 2"'));
  expect(await figure.evaluate(({ panels }) => panels[0].camera.y[1])).toBeGreaterThan(2.5);
});

test("Restart undoes an edit of frame 0", async ({ open }) => {
  const figure = await open(mppi('obstacles="[{ x: 2, y: 0, radius: 0.5 }]"'));
  await figure.locator('[data-handle="obstacle-0"]').press("Delete");
  expect((await stateOf(figure)).obstacles).toEqual([]);
  await figure.getByRole("button", { name: "Restart" }).click();
  expect((await stateOf(figure)).obstacles).toEqual([{ x: 2, y: 0, radius: 0.5 }]);
});
