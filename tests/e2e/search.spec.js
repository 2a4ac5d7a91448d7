import { drag, expect, expectPicture, nextFrames, seek, stateOf, test } from "./support.js";

const search = (attributes = "", children = "") =>
  `<fogwalk-search ${attributes}>${children}</fogwalk-search>`;
const viewWidth = (figure) =>
  figure.evaluate(({ panels: [{ camera }] }) => camera.x[1] - camera.x[0]);
const picture = (figure) =>
  figure.evaluate(async (element) => (await element.toCanvas()).toDataURL());

test("with no attribute it races CMA-ES against the round cloud on one clock", async ({ open }) => {
  const figure = await open(search());
  const { runs, evaluations } = await seek(figure, 20);
  expect(evaluations).toBe(120);
  expect(runs).toMatchObject([
    { label: "CMA-ES", evaluations: 120 },
    { label: "Round cloud", evaluations: 120, axisRatio: 1 },
  ]);
  for (const {
    f,
    mean: [x, y],
  } of runs)
    expect(f).toBeCloseTo((1 - x) ** 2 + 100 * (y - x * x) ** 2, 10);
  await expect(figure.getByRole("row", { name: /CMA-ES/ })).toContainText(
    runs[0].axisRatio.toFixed(1),
  );
});

test("the scrubber keeps the fast rival within reach, and still spans the slow one", async ({
  open,
}) => {
  const figure = await open(search());
  const { frame: last, runs } = await seek(figure, 1e6);
  const scrubber = figure.getByRole("slider", { name: "Frame" });
  await seek(figure, runs[0].generation);
  expect(await scrubber.evaluate(({ value, max }) => value / max)).toBeGreaterThan(0.15);
  const frame = async () => (await stateOf(figure)).frame;
  await scrubber.press("ArrowLeft");
  await expect.poll(frame).toBe(runs[0].generation - 1);
  await scrubber.press("End");
  await expect.poll(frame).toBe(last);
  await scrubber.press("ArrowLeft");
  await expect.poll(frame).toBeLessThan(last);
  expect(await frame()).toBeGreaterThan(0.98 * last);
});

test("an arrow points to a rival that is out of sight", async ({ open }) => {
  const figure = await open(search());
  const { runs } = await seek(figure, 100);
  await nextFrames(figure.page());
  const marks = await figure.evaluate(({ panels }) => panels[0].marks);
  const { from, to } = marks.find(({ kind }) => kind === "arrow");
  const heading = ([x, y]) => Math.atan2(y - from[1], x - from[0]);
  expect(heading(to)).toBeCloseTo(heading(runs[1].mean), 1);
  expect(marks).toContainEqual(expect.objectContaining({ text: "Round cloud", at: from }));
});

test("the higher of two lines has the higher label", async ({ open }) => {
  const figure = await open(search('preset="cem-stall"'));
  await seek(figure, 25);
  const heights = await figure.evaluate(async (element) => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillText } = prototype;
    const last = {};
    prototype.fillText = (text, _, y) => Object.assign(last, { [text]: y });
    await element.toCanvas();
    prototype.fillText = fillText;
    return last;
  });
  expect(heights.CEM).toBeLessThan(heights["CMA-ES"]);
});

test("the papers' name for an option leads to the attribute", async ({ open }) => {
  for (const [markup, meant] of [
    [search('popsize="20"'), "population-size"],
    ['<fogwalk-mppi lambda="1"></fogwalk-mppi>', "temperature"],
  ]) {
    const figure = await open(markup);
    await expect(figure.getByRole("alert")).toContainText(`did you mean "${meant}"`);
  }
});

test("the start moves by pointer and by keyboard", async ({ open, page }) => {
  const figure = await open(search());
  await drag(figure, "start", [0.5, 2]);
  const { mean } = await stateOf(figure);
  expect(mean[0]).toBeCloseTo(0.5, 1);
  expect(mean[1]).toBeCloseTo(2, 1);
  await figure.locator('[data-handle="start"]').focus();
  await page.keyboard.press("ArrowLeft");
  const { runs } = await stateOf(figure);
  expect(runs[0].mean[0]).toBeLessThan(mean[0]);
  expect(runs[1].mean).toEqual(runs[0].mean);
});

test("settings change σ and λ for all runs, and the view keeps its frame", async ({
  open,
  page,
}) => {
  const figure = await open(search());
  await figure.getByRole("button", { name: "Settings" }).click();
  for (const name of ["Step size σ", "Population λ"]) {
    await figure.getByRole("slider", { name }).focus();
    await page.keyboard.press("End");
  }
  expect((await stateOf(figure)).runs).toMatchObject(
    Array(2).fill({ sigma: 100, populationSize: 200 }),
  );
  const before = await seek(figure, 7);
  await figure.getByRole("combobox", { name: "View" }).selectOption("fog");
  expect(await stateOf(figure)).toEqual(before);
});

test("the camera follows the cloud down ten orders of magnitude", async ({ open }) => {
  const figure = await open(
    search('style="width: 600px" preset="banana-valley" method="cmaes" target="1e-26"'),
  );
  const first = await viewWidth(figure);
  await seek(figure, 1e6);
  expect(await viewWidth(figure)).toBeLessThan(1e-10 * first);
  await expectPicture(figure, "search-deep");
});

test("a frame looks the same however it was reached", async ({ open }) => {
  const figure = await open(search());
  await seek(figure, 110);
  const first = await picture(figure);
  await seek(figure, 900);
  await seek(figure, 110);
  expect(await picture(figure)).toBe(first);
});

test("every method runs on a formula within bounds", async ({ open }) => {
  const figure = await open(
    search('objective="(x+1)^2 + (y+1)^2" lower="0" upper="3" max-evaluations="60"'),
  );
  const methods = await figure.evaluate(
    (element) => element.optionTable.find(({ name }) => name === "method").choices,
  );
  await figure.getByRole("button", { name: "Settings" }).click();
  for (const method of methods) {
    await figure.getByRole("combobox", { name: "Method" }).selectOption(method);
    const end = await seek(figure, 1e6);
    expect(end.method).toBe(method);
    expect(end.best.f).toBeLessThan(12.5);
    expect(Math.min(...end.points.flat())).toBeGreaterThanOrEqual(0);
    expect((await seek(figure, 1)).error).toBeUndefined();
  }
});

test("rivals inherit what they can use, and are told apart by name", async ({ open }) => {
  const rivals = `<fogwalk-run></fogwalk-run><fogwalk-run population-size="20"></fogwalk-run>
    <fogwalk-run method="nelder-mead" label="<b>simplex"></fogwalk-run>`;
  const figure = await open(search('objective="himmelblau" population-size="8"', rivals));
  const { runs } = await seek(figure, 1e6);
  expect(runs.map(({ label }) => label)).toEqual(["CMA-ES, λ = 8", "CMA-ES, λ = 20", "<b>simplex"]);
  expect(runs.map(({ stop }) => stop)).toEqual(["target", "target", "target"]);
  await expect(figure.getByRole("rowheader").last()).toContainText("<b>simplex");
});

for (const [name, attributes, frame] of [
  ["curve", 'objective="x^2 + 3 sin(4x)" x0="3"', 2],
  ["slice", 'objective="rosenbrock" dimension="5"', 80],
  [
    "undefined",
    'objective="sqrt(4 - x^2 - y^2) + x" x0="0.5, 0.5" lower="-2.5" upper="2.5" follow="none"',
    2,
  ],
  ["optimizer", 'preset="tilted-ellipse" view="optimizer"', 50],
  ["fog", 'view="fog"', 25],
]) {
  test(`the picture of "${name}" stays as it was`, async ({ open }) => {
    const figure = await open(search(`style="width: 600px" ${attributes}`));
    await seek(figure, frame);
    await expectPicture(figure, `search-${name}`);
  });
}

test("one generation goes through its phases, with its own numbers and switches", async ({
  open,
}) => {
  const figure = await open(search('preset="one-generation"'));
  const shown = figure.locator(".caption p:not(.unseen)");
  const phases = ["sample", "rank", "mean", "pathSigma", "pathC", "covariance", "sigma"];
  for (const [index, phase] of phases.entries()) {
    expect(await seek(figure, 7 + index)).toMatchObject({ generation: 2, phase });
    await expect(shown.locator("math").first()).toBeVisible();
  }
  const { sigma, terms } = await stateOf(figure);
  const { cSigma, dSigma, chiN } = terms.parameters;
  const factor = Math.exp((cSigma / dSigma) * (terms.pathSigma.length / chiN - 1));
  expect(sigma).toBeCloseTo(terms.oldSigma * factor, 12);
  await expect(shown.locator("mn").last()).toHaveText(sigma.toPrecision(3));

  for (const name of ["Rank-one", "Rank-μ", "Step-size control"]) {
    await figure.getByRole("checkbox", { name }).uncheck();
    await stateOf(figure);
  }
  expect(await stateOf(figure)).toMatchObject({ frame: 13, sigma: 1.5, axisRatio: 1 });
});

test("the terms of a generation add up to the core's covariance", async ({ open }) => {
  for (const options of ['active="false" sigma="0.01"', 'method="cmaes"']) {
    const figure = await open(search(`view="generation" ${options}`));
    for (const generation of [0, 1, 2, 3, 5, 20, 9]) {
      const { covariance, terms } = await seek(figure, 7 * generation + 3);
      const { decay, oldCovariance, rankOne, rankMu, parameters } = terms;
      const sums = oldCovariance
        .flat()
        .map(
          (old, at) =>
            decay * old + parameters.c1 * rankOne.flat()[at] + parameters.cMu * rankMu.flat()[at],
        );
      expect(sums).toEqual(covariance.flat().map((entry) => expect.closeTo(entry, 9)));
    }
  }
});

test("a function is the objective, and a seek never calls it again", async ({ open, page }) => {
  const figure = await open(search('x0="2, 2"'));
  await figure.evaluate((element) => {
    window.calls = 0;
    element.objective = ([x, y]) => ++window.calls && (x - 1) ** 2 + 5 * y * y;
  });
  const end = await seek(figure, 60);
  expect(end.mean[0]).toBeCloseTo(1, 3);
  await nextFrames(page);
  const calls = await page.evaluate(() => window.calls);
  await seek(figure, 3);
  expect(await seek(figure, 60)).toEqual(end);
  expect(await page.evaluate(() => window.calls)).toBe(calls);

  await figure.evaluate((element) => {
    element.objective = () => JSON.parse("{");
  });
  await expect(figure.getByRole("alert")).toContainText("JSON");
});

for (const [attribute, wrong, message, right] of [
  ["objective", "1/2x + y", /1\/2x|ambiguous/, "x^2 + y^2"],
  ["objective", "rosenbrok", /did you mean "rosenbrock"/, "rosenbrock"],
  ["x0", "1, 2, 3, 4, 5,", /x0 is/, "1, 2"],
  ["charts", "scores", /charts is "scores"/, "score"],
  ["x-range", "2, 1", /x-range is "2, 1"/, "-3, 3"],
  ["follow", "3", /at most the number of runs, 2/, "2"],
  ["temperature", "1", /not an option of method "cmaes"/, null],
]) {
  test(`${attribute}="${wrong}" is explained, and mended`, async ({ open }) => {
    const figure = await open(search(`${attribute}="${wrong}"`));
    await expect(figure.getByRole("alert")).toContainText(message);
    await figure.evaluate(
      (element, [name, text]) =>
        text ? element.setAttribute(name, text) : element.removeAttribute(name),
      [attribute, right],
    );
    expect((await seek(figure, 3)).frame).toBe(3);
    await expect(figure.getByRole("alert")).toHaveCount(0);
  });
}

test("a view that does not suit the run says what it needs", async ({ open }) => {
  const figure = await open(search('preset="mckinnon" view="generation"'));
  await expect(figure.getByRole("alert")).toContainText("needs CMA-ES on two variables");
});

test("a run that is given the figure's attribute is refused", async ({ open }) => {
  const figure = await open(search("", '<fogwalk-run objective="sphere"></fogwalk-run>'));
  await expect(figure.getByRole("alert")).toContainText("objective belongs on <fogwalk-search>");
});

test("on an author's objective, a search does not end short of a minimum", async ({ open }) => {
  const problem = 'objective="100(y - x^2)^2 + (1 - x)^2" x0="-1.2, 1" sigma="0.5" method="cem"';
  const textbook = await seek(await open(search(`${problem} confirm="false"`)), Infinity);
  expect([textbook.stop, textbook.best.f > 0.1]).toEqual(["converged", true]);
  const { stop, best } = await seek(await open(search(problem)), Infinity);
  expect(stop === "converged" && best.f > 1e-6).toBe(false);
});

test("the generation view goes on through probes and restarts", async ({ open }) => {
  const figure = await open(
    search('objective="x^2 + 9y^2" x0="1, 2" view="generation" restarts="1" tolerance-x="0.01"'),
  );
  expect(await seek(figure, Infinity)).toMatchObject({ stop: "converged", restarts: 1 });
});

test("a misspelt built-in is named as such, also beside attributes that reshape it", async ({
  open,
}) => {
  const figure = await open(search('objective="rosenbrok" noise="1"'));
  await expect(figure.getByRole("alert")).toContainText('did you mean "rosenbrock"');
});

test("a snippet keeps a covariance that is another method's default", async ({ open }) => {
  const figure = await open(search('objective="sphere" method="cem" covariance="full"'));
  expect(await figure.evaluate((element) => element.essentialAttributes.covariance)).toBe("full");
});
