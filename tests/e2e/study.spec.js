import { readFileSync } from "node:fs";
import { study } from "fogwalk";
import { expect, expectPicture, seek, stateOf, test } from "./support.js";

const { figures } = JSON.parse(readFileSync("tests/data/tutorial-figures.json", "utf8"));
const reproduced = (name) => figures.find(({ id }) => id === name).reproduced;

function expectWithin(value, [low, high]) {
  expect(value).toBeGreaterThanOrEqual(low);
  expect(value).toBeLessThanOrEqual(high);
}

test("a study of an author's runs has the library's numbers", async ({ open }) => {
  const figure =
    await open(`<fogwalk-study objective="rosenbrock" dimension="3" target="1e-6" seeds="5" seed="7">
    <fogwalk-run label="<b>=1"></fogwalk-run><fogwalk-run method="nelder-mead"></fogwalk-run></fogwalk-study>`);
  const expected = await study({
    objective: { name: "rosenbrock", dimension: 3 },
    runs: [{ seed: 7 }, { seed: 7, method: "nelder-mead" }],
    target: 1e-6,
    seeds: 5,
  });
  const { runs } = await seek(figure, Infinity);
  expect(runs).toMatchObject(
    expected.map(({ successes, evaluations, f }) => ({ successes, evaluations, f })),
  );
  await expect(figure.getByRole("rowheader").first()).toHaveText("<b>=1");
  const rows = await figure.evaluate((element) => element.rows());
  expect(rows.map(({ seed, f }) => [seed, f])).toEqual(
    expected.flatMap(({ trials }) => trials.map(({ seed, f }) => [seed, f])),
  );
});

test("with no target, the chart shows the distance from the best value", async ({ open }) => {
  const figure = await open(`<fogwalk-study objective="(x - 1)^2 + y^2 - 5.25" seeds="3">
    <fogwalk-run></fogwalk-run><fogwalk-run method="ga"></fogwalk-run></fogwalk-study>`);
  const { runs } = await seek(figure, Infinity);
  expect(runs.map(({ successes }) => successes)).toEqual([3, 3]);
  await expect(figure.getByRole("cell").last()).toHaveText("−5.250");
  const texts = () => figure.evaluate(({ panels }) => panels[0].marks.map(({ text }) => text));
  await expect.poll(texts).toEqual(expect.arrayContaining(["f − f*", "target"]));
});

test("a JavaScript function is studied as the library studies it", async ({ open }) => {
  const figure = await open('<fogwalk-study x0="3, 1" target="1e-6" seeds="3"></fogwalk-study>');
  await figure.evaluate((element) => {
    element.objective = ([x, y]) => x * x + 9 * y * y;
  });
  const objective = ([x, y]) => x * x + 9 * y * y;
  const [{ evaluations }] = await study({
    objective,
    runs: [{ x0: [3, 1] }],
    target: 1e-6,
    seeds: 3,
  });
  expect((await seek(figure, 3)).runs).toMatchObject([{ successes: 3, evaluations }]);
});

test("the winner depends on the problem", async ({ open }) => {
  const figure = await open('<fogwalk-study seeds="7"></fogwalk-study>');
  const leader = async (attributes) => {
    await figure.evaluate((element, all) => element.setUp(all), attributes);
    return (await seek(figure, Infinity)).leader;
  };
  expect(await leader({})).toBe("CMA-ES");
  await expectPicture(figure, "study-which-method");
  expect(await leader({ dimension: "2" })).toMatch(/Nelder/);
  expect(await leader({ condition: "1" })).toMatch(/1\/5|fifth/i);
  expect(
    await leader({
      objective: "rastrigin",
      condition: "1",
      rotation: "false",
      dimension: "5",
    }),
  ).not.toBe("CMA-ES");
});

test("it runs again when the reader changes a setting", async ({ open }) => {
  const figure = await open('<fogwalk-study seeds="3" settings></fogwalk-study>');
  await figure.getByRole("slider", { name: "Dimension" }).press("Home");
  await expect(figure).toHaveAttribute("data-state", "finished");
  await expect(figure.locator("tr.leader")).toContainText("Nelder");
});

test("the dimension sweep meets the published medians", async ({ open }) => {
  const figure = await open('<fogwalk-study preset="dimension" seeds="8"></fogwalk-study>');
  const [cmaes, cem] = (await seek(figure, Infinity)).runs;
  for (const { value, evaluations } of cmaes.sweep) {
    expectWithin(
      evaluations.median,
      reproduced("sphere-scaling-cmaes")[`n${value}`].active_2023.accept_median_of[8],
    );
  }
  expect(cmaes.sweep).toHaveLength(4);
  // In 20 variables most of CEM's runs collapse, so their median is too uncertain to test.
  for (const { value, evaluations } of cem.sweep.slice(0, 3)) {
    expectWithin(
      evaluations.median,
      reproduced("sphere-scaling-cem")[`n${value}`].evaluations.accept_median_of[8],
    );
  }
  await expectPicture(figure, "study-dimension");
});

test("on Rastrigin a large population or restarts succeed, and a small one seldom does", async ({
  open,
}) => {
  const figure = await open('<fogwalk-study preset="rastrigin"></fogwalk-study>');
  const [small, large, restarted] = (await seek(figure, Infinity)).runs;
  expect(small.successRate).toBeLessThan(0.35);
  expect(large.successRate).toBeGreaterThan(0.65);
  expect(restarted.successRate).toBeGreaterThan(0.9);
});

test("the table of K by λ meets the reference costs", async ({ open }) => {
  const figure = await open('<fogwalk-study preset="mppi" frame="16"></fogwalk-study>');
  const rows = await figure.evaluate((element) => element.rows());
  const known = reproduced("mppi-point-mass").filter(({ lambda, gamma }) => lambda && gamma === 1);
  expect(known).toHaveLength(9);
  for (const { K, lambda, J } of known) {
    const own = rows.filter(({ run, samples }) => run === `MPPI, λ = ${lambda}` && samples === K);
    expectWithin(
      own.reduce((sum, { cost }) => sum + cost / 16, 0),
      J.accept_mean_of_16,
    );
  }
  await expectPicture(figure, "study-mppi");
});

for (const [attributes, message] of [
  ['sweep="colour" values="1, 2"', 'sweep is "colour"; it must be one of'],
  ['sweep="dimension"', "it must be 1 to 8 numbers"],
  ['seeds="400"', "at most 166"],
  ['samples="64"', "samples is for a study of controllers"],
  ['model="car" x0="1, 2"', "x0 is for a study of searches"],
]) {
  test(`${attributes} is refused`, async ({ open }) => {
    const figure = await open(`<fogwalk-study ${attributes}></fogwalk-study>`);
    expect((await stateOf(figure)).error).toContain(message);
  });
}

test("on a phone, the table shows each name in full", async ({ open }) => {
  const figure = await open(
    '<fogwalk-study preset="rastrigin" style="width: 328px"></fogwalk-study>',
  );
  const spare = await figure
    .getByRole("rowheader")
    .evaluateAll((names) => names.map((name) => name.clientWidth - name.scrollWidth));
  expect(spare).toEqual([0, 0, 0]);
});

test("a function's curve runs on to the end of its budget", async ({ open }) => {
  const figure = await open(
    '<fogwalk-study x0="0, 0" method="random" max-evaluations="200" seeds="1"></fogwalk-study>',
  );
  await figure.evaluate((element) =>
    element.configure({ objective: ([x, y]) => 1 + x * x + y * y }),
  );
  await seek(figure, 1);
  const end = await figure.evaluate(({ panels }) =>
    panels[0].marks.findLast(({ kind }) => kind === "line").points.at(-1),
  );
  expect(end).toEqual([200, 1]);
});

test("what a function cannot have is refused", async ({ open }) => {
  for (const [attribute, message] of [
    ['noise="1"', "noise changes a formula"],
    ['measure="mean"', 'measure is "mean"'],
  ]) {
    const figure = await open(`<fogwalk-study x0="1, 2" ${attribute}></fogwalk-study>`);
    await figure.evaluate((element) => element.configure({ objective: ([x]) => x }));
    expect((await stateOf(figure)).error).toContain(message);
  }
});

test("converging above a rival's value is no success, also in a sweep", async ({ open }) => {
  const figure = await open(`<fogwalk-study objective="20+x^2+y^2-10cos(2pi x)-10cos(2pi y)"
    x0="4, 4" sweep="sigma" values="0.01, 2" seeds="3" method="nelder-mead"></fogwalk-study>`);
  expect((await seek(figure, 3)).runs[0].sweep).toMatchObject([{ successes: 0 }, { successes: 3 }]);
});

test("a menu of numbers is in order, and an automatic slider rests in the middle", async ({
  open,
}) => {
  const figure = await open(
    '<fogwalk-study objective="ellipsoid" noise="1" settings></fogwalk-study>',
  );
  await expect(figure.getByRole("combobox", { name: "Noise" }).getByRole("option")).toHaveText([
    "no",
    "0.001",
    "0.1",
    "1",
    "10",
  ]);
  const search = await open('<fogwalk-search objective="x^2 + y^2" settings></fogwalk-search>');
  await search.locator('[aria-valuetext="automatic"]').first().press("ArrowRight");
  await expect(search).toHaveAttribute("sigma", "1.2");
});
