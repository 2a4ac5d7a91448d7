// What <fogwalk-search> makes of an author's own problem, with little else given.
import { drag, expect, nextFrames, seek, stateOf, test } from "./support.js";

const search = (attributes, children = "") =>
  `<fogwalk-search ${attributes}>${children}</fogwalk-search>`;

/** The first panel as it is drawn now, and the texts of all. */
async function drawn(figure) {
  await nextFrames(figure.page());
  return figure.evaluate(({ panels }) => {
    const [{ camera, marks }] = panels;
    return {
      x: camera.x,
      y: camera.y,
      width: camera.x[1] - camera.x[0],
      stretch: (camera.y[1] - camera.y[0]) / camera.box.height / camera.pixelSize,
      bands: marks.filter(({ kind, fill }) => kind === "region" && fill > 0).length,
      texts: panels.flatMap((panel) => panel.marks.map(({ text }) => text)),
    };
  });
}

const menu = (figure, name) => figure.getByRole("combobox", { name });
const choicesOf = (figure, name) =>
  menu(figure, name).evaluate(({ options }) => [...options].map(({ value }) => value));

for (const [attributes, place] of [
  ['objective="(x-3)^2 + (y+2)^2 + 1"', ["x = 3.000000", "y = −2.000000"]],
  ['objective="2 - cos(x) - cos(y)" x0="1, 1" sigma="0.3"', ["x = 0.000000", "y = 0.000000"]],
  ['objective="rastrigin" method="nelder-mead"', ["x = 0.994959", "y = 0.994959"]],
]) {
  test(`${attributes} ends on a landscape, and says where`, async ({ open }) => {
    const figure = await open(search(attributes));
    await seek(figure, Infinity);
    const { width, bands, texts } = await drawn(figure);
    expect(width).toBeLessThan(1e-4);
    expect(bands).toBeGreaterThan(4);
    expect(texts.map((text) => text?.replace("−0.99", "0.99"))).toEqual(
      expect.arrayContaining(place),
    );
  });
}

test("a curve is never drawn so close that it shows rounding error", async ({ open }) => {
  const figure = await open(search('objective="sin(x) + x^2/10" x0="4"'));
  await seek(figure, Infinity);
  const { y, texts } = await drawn(figure);
  expect(y[1] - y[0]).toBeGreaterThan(1000 * Number.EPSILON);
  expect(texts).toContain("x = −1.306440");
});

test("a fit with a residual ends on a landscape at every seed", async ({ open }) => {
  const misses = "f(a, k) = (a/(k + 1) - 33)^2 + (5a/(k + 5) - 71)^2 + (20a/(k + 20) - 91)^2";
  for (const seed of [1, 2, 3, 4, 5]) {
    const figure = await open(
      search(`objective="${misses}" lower="0" upper="200, 10" x0="50, 8" seed="${seed}"`),
    );
    await seek(figure, Infinity);
    expect((await drawn(figure)).width).toBeGreaterThan(4e-7);
  }
});

test("the view stays near the bounds, however wide the cloud grows", async ({ open }) => {
  const figure = await open(search('objective="2 pi r^2 + 660/r" lower="1" upper="10" x0="9"'));
  expect((await seek(figure, 8)).sigma).toBeGreaterThan(9);
  expect((await drawn(figure)).width).toBeLessThan(12);
});

test("an author's function is never called outside the bounds", async ({ open }) => {
  const figure = await open(search('lower="0, 0" upper="4, 1" follow="all"'));
  await figure.evaluate((element) => {
    element.objective = ([x, y]) => {
      if (x < 0 || x > 4 || y < 0 || y > 1) throw new RangeError("outside");
      return (x - 1) ** 2 + y;
    };
  });
  await seek(figure, 20);
  expect((await drawn(figure)).bands).toBeGreaterThan(4);
  await expect(figure).toHaveAttribute("data-state", "paused");
});

test("a staircase ends with its steps in sight", async ({ open }) => {
  const figure = await open(search('objective="floor(x)^2 + floor(y)^2"'));
  await seek(figure, Infinity);
  const { width } = await drawn(figure);
  expect(width).toBeGreaterThan(2);
  expect(width).toBeLessThan(40);
});

test("every method stays in sight, and its score has its right name", async ({ open }) => {
  const figure = await open(search('objective="rosenbrock" settings'));
  const home = await drawn(figure);
  for (const method of await choicesOf(figure, "Method")) {
    await menu(figure, "Method").selectOption(method);
    const { mean, covariance, f, best } = await seek(figure, 10);
    const { x, y, width, texts } = await drawn(figure);
    expect(width / home.width, method).toBeGreaterThan(0.01);
    expect(width / home.width, method).toBeLessThan(8);
    expect([x[0] < mean[0], mean[0] < x[1], y[0] < mean[1], mean[1] < y[1]]).not.toContain(false);
    expect(texts).toContain(covariance ? "f(mean)" : "best f");
    if (!covariance) expect(f).toBeCloseTo(best.f, 9);
  }
});

test("the camera keeps a genetic algorithm's offspring in sight", async ({ open }) => {
  const figure = await open(search('objective="rosenbrock" method="ga"'));
  await seek(figure, 150);
  expect((await drawn(figure)).width).toBeGreaterThan(1e-3);
});

test("the camera follows a cloud of many variables", async ({ open }) => {
  const figure = await open(search('objective="sphere" dimension="30" charts="none"'));
  await seek(figure, 200);
  expect((await drawn(figure)).width).toBeLessThan(0.1);
});

test("beside random search, the camera ends on the overview", async ({ open }) => {
  const rivals = '<fogwalk-run></fogwalk-run><fogwalk-run method="random"></fogwalk-run>';
  const figure = await open(search('objective="himmelblau"', rivals));
  const home = await drawn(figure);
  await seek(figure, Infinity);
  const { width, texts } = await drawn(figure);
  expect(width).toBeCloseTo(home.width, 1);
  expect(texts).toContain("f");
});

test("the cloud starts round on equal axes, unless the author gives units", async ({ open }) => {
  const bowl = 'objective="(x-1)^2 + (y-2)^2" x0="3, 0.05"';
  const figure = await open(search(bowl));
  expect((await stateOf(figure)).axisRatio).toBe(1);
  expect((await drawn(figure)).stretch).toBeCloseTo(1, 9);
  for (const units of ['sigma="3, 0.03"', 'lower="0, 0" upper="10, 0.1"']) {
    const scaled = await open(search(`${bowl} ${units}`));
    expect((await stateOf(scaled)).axisRatio).toBeCloseTo(100, 6);
    expect((await drawn(scaled)).stretch).toBeLessThan(0.1);
  }
  const sphere = await open(search('objective="sphere"'));
  await drag(sphere, "start", [3, 0.1]);
  expect((await stateOf(sphere)).axisRatio).toBe(1);
});

test("a formula starts away from the origin, where it has a value there", async ({ open }) => {
  for (const bounds of ["", 'lower="-1" upper="1"', 'upper="-3"']) {
    const { f } = await stateOf(await open(search(`objective="x^2 + y^2" ${bounds}`)));
    expect(f).toBeGreaterThan(0.1);
  }
  const dome = await open(search('objective="x - sqrt(1 - x^2 - y^2)"'));
  expect((await stateOf(dome)).mean).toEqual([0, 0]);
});

test("a population too large to draw is refused", async ({ open }) => {
  const figure = await open(search('objective="sphere" population-size="2000000"'));
  await expect(figure.getByRole("alert")).toContainText(/populationSize is .*at most 2000/);
});

test("the reader's settings take back what they rule out", async ({ open }) => {
  const figure = await open(search('objective="x^2 + y^2" x0="1, 2" view="generation" settings'));
  await figure.evaluate((element) => {
    window.errors = [];
    element.addEventListener("fogwalk-error", ({ detail }) => window.errors.push(detail.message));
  });
  await menu(figure, "Method").selectOption("nelder-mead");
  expect((await stateOf(figure)).method).toBe("nelder-mead");
  expect(await choicesOf(figure, "View")).toEqual(["landscape", "fog"]);

  await menu(figure, "Method").selectOption("cmaes");
  await menu(figure, "View").selectOption("optimizer");
  await figure.getByRole("textbox", { name: "Objective" }).fill("x^4");
  await figure.page().keyboard.press("Enter");
  await expect.poll(async () => (await stateOf(figure)).mean).toHaveLength(1);
  expect(await figure.evaluate(() => window.errors)).toEqual([]);
});

test("a dimension replaces a preset's start", async ({ open }) => {
  expect((await stateOf(await open(search('dimension="5"')))).mean).toHaveLength(5);
});

test("an error says in which of several runs it lies", async ({ open }) => {
  for (const wrong of ['sigma="-1"', 'sigma="wide"', 'sigmma="1"']) {
    const rivals = `<fogwalk-run></fogwalk-run><fogwalk-run ${wrong}></fogwalk-run>`;
    await expect((await open(search("", rivals))).getByRole("alert")).toContainText("run 2: sigm");
  }
});
