import { expect, expectPicture, positionOf, seek, stateOf, test } from "./support.js";

const valleys = (x) => Math.sin(3 * x) + (x * x) / 4 - x / 2;

async function pick(figure, point, panel) {
  const { frame } = await stateOf(figure);
  const { x, y } = await positionOf(figure, point, panel);
  await figure.page().mouse.click(x, y);
  await expect.poll(async () => (await stateOf(figure)).frame).toBe(frame + 1);
  return (await stateOf(figure)).observations.at(-1);
}

/** The points of a panel's first line or area in this colour. */
function drawn(figure, panel, kind, color) {
  return figure.evaluate(
    async (element, wanted) => {
      await new Promise(requestAnimationFrame);
      const { marks } = element.panels[wanted.panel];
      return marks.find((mark) => mark.kind === wanted.kind && mark.color === wanted.color).points;
    },
    { panel, kind, color },
  );
}

test("in one variable it finds the deepest valley, by the same run as ever", async ({ open }) => {
  const figure = await open("<fogwalk-bayes></fogwalk-bayes>");
  expect((await seek(figure, 2)).next[0]).toBeCloseTo(1.310132, 5);
  await expectPicture(figure, "bayes-curve");
  const { best, evaluations, observations } = await seek(figure, 99);
  expect(evaluations).toBe(14);
  expect(best.x[0]).toBeCloseTo(1.5407, 2);
  for (const { x, f } of observations) expect(f).toBeCloseTo(valleys(x[0]), 12);
});

test("in two variables it finds a minimum of Branin, by the same run as ever", async ({ open }) => {
  const figure = await open('<fogwalk-bayes objective="branin"></fogwalk-bayes>');
  expect((await seek(figure, 8)).best.f).toBeCloseTo(11.101372, 5);
  await expectPicture(figure, "bayes-maps");
  expect((await seek(figure, 99)).best.f).toBeLessThan(0.397887 + 0.01);
  const { x, picked } = await pick(figure, [7, 11], 3);
  expect({ x, picked }).toEqual({ x: [expect.closeTo(7, 0), expect.closeTo(11, 0)], picked: true });
});

test("the band closes at a point, and the next is at the acquisition's peak", async ({ open }) => {
  const figure = await open('<fogwalk-bayes points="-3; -1; 0.5; 1; 2; 4"></fogwalk-bayes>');
  const band = await drawn(figure, 0, "polygon", "hue1");
  const edges = (at) => band.filter(([x]) => Math.abs(x - at) < 0.008).map(([, y]) => y);
  expect(edges(-3)).toEqual([expect.closeTo(valleys(-3), 1), expect.closeTo(valleys(-3), 1)]);
  expect(edges(-2)[1] - edges(-2)[0]).toBeGreaterThan(1);

  const curves = [];
  for (const name of ["Confidence bound", "Expected improvement"]) {
    await figure.getByRole("button", { name }).click();
    await expect(figure.getByRole("button", { name })).toHaveAttribute("aria-pressed", "true");
    const curve = await drawn(figure, 1, "line", "hue2");
    const { next, evaluations } = await stateOf(figure);
    expect(curve.find(([, y]) => y === 1)[0]).toBeCloseTo(next[0], 1);
    expect(evaluations).toBe(6);
    curves.push(curve);
  }
  expect(curves[0]).not.toEqual(curves[1]);
});

for (const [cause, points] of [
  ["cluster at the minimum", "-0.138; -0.02; -0.017; -0.007; 0; 1e-6; 2e-6; 0.015; 0.162; 1.987"],
  ["point in a narrow well", "-3; -2; -0.5; 0; 0.1; 0.5; 1.5; 2.15; 3; 4"],
]) {
  test(`a ${cause} leaves the mean on the points, and the band in sight`, async ({ open }) => {
    const figure = await open(
      `<fogwalk-bayes objective="x^2/10 - 3exp(-200(x - 2.2)^2)" lower="-3" upper="4"
        points="-2.5; -1; 1; 3.5; ${points}"></fogwalk-bayes>`,
    );
    const near = (curve, at) => curve.filter(([x]) => Math.abs(x - at) < 0.018).map(([, y]) => y);
    const mean = await drawn(figure, 0, "line", "hue1");
    for (const { x, f } of (await stateOf(figure)).observations) {
      expect(Math.min(...near(mean, x[0]))).toBeLessThan(f + 0.05);
      expect(Math.max(...near(mean, x[0]))).toBeGreaterThan(f - 0.05);
    }
    expect(Math.max(...near(await drawn(figure, 0, "polygon", "hue1"), -0.75))).toBeLessThan(2);
  });
}

test("rewinding replays the reader's picks and switches, with the same noise", async ({ open }) => {
  const figure = await open(
    `<fogwalk-bayes objective='{"name": "sphere", "dimension": 1, "noise": 1}'></fogwalk-bayes>`,
  );
  await seek(figure, 1);
  expect(await pick(figure, [-2, 5], 0)).toMatchObject({
    x: [expect.closeTo(-2, 1)],
    picked: true,
  });
  await figure.getByRole("button", { name: "Confidence bound" }).click();
  const later = await seek(figure, 7);
  expect(later.acquisition).toBe("ucb");
  expect(await seek(figure, 0)).toMatchObject({ acquisition: "ei", evaluations: 4 });
  expect(await seek(figure, 7)).toEqual(later);
});

test("the keyboard picks a point", async ({ open, page }) => {
  const figure = await open("<fogwalk-bayes></fogwalk-bayes>");
  await figure.locator('[data-handle="cursor-0"]').focus();
  await page.keyboard.press("Shift+ArrowRight");
  await positionOf(figure, [0, 0]);
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await stateOf(figure)).evaluations).toBe(5);
  const { x, picked } = (await stateOf(figure)).observations[4];
  expect(picked).toBe(true);
  expect(x[0]).toBeGreaterThan(0.6);
});

for (const [attributes, lowest] of [
  ['objective="sqrt(x) + (x - 2)^2"', 1.3814],
  ['objective="0*x + 3"', 3],
  ['objective="0*x*y + 3" max-evaluations="8"', 3],
  ['objective="x^2" points="[]"', 0],
]) {
  test(`it runs to the end with ${attributes}`, async ({ open }) => {
    const figure = await open(`<fogwalk-bayes ${attributes}></fogwalk-bayes>`);
    expect((await seek(figure, 99)).best.f).toBeCloseTo(lowest, 2);
    await expect(figure).toHaveAttribute("data-state", "finished");
  });
}

for (const [attributes, message] of [
  ['lower="5"', "lower is 5 and upper is 4"],
  ['upper="1, 2"', "upper has length 2"],
  ['points="1; 9"', "points[1] is [9]"],
  ['points="0,2; 0,8"', "points[0] is [0, 2]; it must have length 1"],
  ['x-label="rate"', "x-label is not an attribute"],
  ['max-evaluations="101"', "101"],
  ['objective="sqrt(-1 - x^2)"', "no finite value"],
]) {
  test(`it explains ${attributes}`, async ({ open }) => {
    const figure = await open(`<fogwalk-bayes ${attributes}></fogwalk-bayes>`);
    await expect(figure.getByRole("alert")).toContainText(message);
  });
}

test("it says why the next point is not at the acquisition's peak", async ({ open }) => {
  for (const [attributes, reason] of [
    ['points="1"', "The first points are spread out"],
    [
      'objective="x" points="-5; -4; -2; 0; 2; 5" acquisition="ucb"',
      "The peak is on a known point",
    ],
    ["", "Click anywhere"],
  ]) {
    const figure = await open(`<fogwalk-bayes ${attributes}></fogwalk-bayes>`);
    await expect(figure.getByText(reason)).toBeVisible();
  }
});

test("its table has every evaluation, those of frame 0 too", async ({ open }) => {
  const figure = await open('<fogwalk-bayes objective="x^2" points="2; 1; 3"></fogwalk-bayes>');
  const rows = await figure.evaluate((element) => element.rows());
  expect(rows.map(({ x, f, best }) => [x, f, best])).toEqual([
    [2, 4, 4],
    [1, 1, 1],
    [3, 9, 1],
  ]);
});

test("either bound gives a function its size", async ({ open }) => {
  const figure = await open('<fogwalk-bayes lower="0" upper="1, 2"></fogwalk-bayes>');
  await figure.evaluate((element) => element.configure({ objective: ([x, y]) => x + y }));
  expect((await stateOf(figure)).next).toHaveLength(2);
});

for (const attributes of [
  "",
  'objective="x^2"',
  'objective="(6x - 2)^2 sin(12x - 4)" lower="0" upper="1" points="0, 0.4, 1"',
]) {
  test(`the drawn peak is where the caption says in every frame of <${attributes}>`, async ({
    open,
  }) => {
    const figure = await open(`<fogwalk-bayes ${attributes}></fogwalk-bayes>`);
    for (let frame = 1; frame <= 11; frame++) {
      const { next, best } = await seek(figure, frame);
      const curve = await drawn(figure, 1, "line", "hue2");
      const known = await figure.getByText("The peak is on a known point").isVisible();
      const [at] = known ? best.x : next;
      const near = curve.filter(([x]) => Math.abs(x - at) <= curve[1][0] - curve[0][0]);
      expect(Math.max(...near.map(([, y]) => y)), `frame ${frame}`).toBeGreaterThan(0.9);
    }
  });
}

test("late in a run, the map of EI is blank but for its peaks", async ({ open }) => {
  const figure = await open('<fogwalk-bayes objective="branin" frame="24"></fogwalk-bayes>');
  await expectPicture(figure, "bayes-late-maps");
});
