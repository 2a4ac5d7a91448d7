import { expect, stateOf, test } from "./support.js";

test("an unknown attribute is refused, with a hint only where there is a good one", async ({
  open,
}) => {
  for (const [tag, name, meant] of [
    ["search", "formula", "objective"],
    ["search", "f", "objective"],
    ["search", "start", "x0"],
    ["search", "iterations", "max-evaluations"],
    ["search", "xlim", "x-range"],
    ["search", "population_size", "population-size"],
    ["search", "maximize"],
    ["mppi", "k", "samples"],
    ["bayes", "noise"],
  ]) {
    const figure = await open(`<fogwalk-${tag} ${name}="1"></fogwalk-${tag}>`);
    const hint = meant ? `; did you mean "${meant}"?` : "";
    expect((await stateOf(figure)).error).toBe(
      `${name} is not an attribute of <fogwalk-${tag}>${hint}`,
    );
  }
});

test("what HTML and frameworks put on an element is left alone", async ({ open }) => {
  const marks = `id class style title role slot part tabindex accesskey inputmode itemprop exportparts
    onclick aria-label data-v-7ba5 v-cloak :key @click _ngcontent-c1 ng-reflect-seed cdkDrag
    data-astro-cid-x x-data hx-get wire:key q:id b-3xxtam6d07 className`;
  const figure = await open(
    `<fogwalk-search ${marks}><fogwalk-run ${marks}></fogwalk-run></fogwalk-search>`,
  );
  await expect(figure).toHaveAttribute("data-state", "paused");
});

test("no option is mistaken for the mark of a framework", async ({ open, page }) => {
  await open("");
  const unnoticed = await page.evaluate(async () => {
    const names = [];
    for (const kind of ["search", "study", "mppi", "bayes", "treasure"]) {
      const figure = document.body.appendChild(document.createElement(`fogwalk-${kind}`));
      // The last five only steer the playback.
      for (const { name } of figure.optionTable.slice(0, -5)) {
        await figure.ready;
        figure[name] = "?";
        if (figure.dataset.state !== "loading") names.push(name);
        figure[name] = undefined;
      }
    }
    return names;
  });
  expect(unnoticed).toEqual([]);
});

test("a choice may be written as the figure shows it", async ({ open }) => {
  const figure = await open(
    '<fogwalk-search objective="sphere" method="Nelder-Mead" settings></fogwalk-search>',
  );
  expect((await stateOf(figure)).method).toBe("nelder-mead");
  await expect(figure.getByRole("combobox", { name: "Method" })).toHaveValue("nelder-mead");
});

test("self-closing runs all count", async ({ open }) => {
  const figure = await open(
    '<fogwalk-search><fogwalk-run method="cmaes"/><fogwalk-run method="pso"/></fogwalk-search>',
  );
  const methods = async () => (await stateOf(figure)).runs.map(({ method }) => method);
  expect(await methods()).toEqual(["cmaes", "pso"]);
  await figure.locator('[method="pso"]').evaluate((run) => run.setAttribute("method", "de"));
  expect(await methods()).toEqual(["cmaes", "de"]);
});

test("what follows a self-closing figure still shows", async ({ open, page }) => {
  await open("<fogwalk-search/><p>The rest</p><fogwalk-treasure/>");
  await expect(page.getByText("The rest")).toBeVisible();
  await expect(page.locator("fogwalk-treasure canvas")).toBeVisible();
});
