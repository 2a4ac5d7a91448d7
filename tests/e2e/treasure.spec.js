import { readFileSync } from "node:fs";
import {
  drag,
  expect,
  expectPicture,
  inkShare,
  positionOf,
  seek,
  stateOf,
  test,
} from "./support.js";

const { figures } = JSON.parse(readFileSync("tests/data/tutorial-figures.json", "utf8"));
const reproduced = (name) => figures.find(({ id }) => id === name).reproduced;

function close(numbers, digits = 9) {
  return Array.isArray(numbers)
    ? numbers.map((entry) => close(entry, digits))
    : expect.closeTo(numbers, digits);
}

async function click(figure, point) {
  const { x, y } = await positionOf(figure, point);
  await figure.page().mouse.click(x, y);
}

test.describe("circle or ellipse", () => {
  test("has the published numbers", async ({ open }) => {
    const figure = await open("<fogwalk-treasure></fogwalk-treasure>");
    const known = reproduced("problem-7-treasure-hunt");
    expect(await seek(figure, 5)).toMatchObject({
      mean: close(known.mean),
      deviations: close(known.stds),
      angle: close(known.angle_degrees),
      axisRatio: close(known.axis_ratio),
      mahalanobis: close(known.mahalanobis),
      meanCircle: { area: close(known.mean_distance_circle_area), holds: 2 },
      enclosingCircle: { area: close(known.enclosing_circle_area), holds: 4 },
      ellipse: { area: close(known.ellipse_2sigma_area), holds: 4 },
    });
    await expect(figure).toHaveAttribute("data-state", "finished");
    await expect(figure.locator(".caption p:visible")).toContainText("holds 4 of 4 in 17%");
    await expectPicture(figure, "treasure-finds");
  });

  test("finds are dragged, added and removed with the mouse, at any step", async ({ open }) => {
    const figure = await open('<fogwalk-treasure frame="1"></fogwalk-treasure>');
    await seek(figure, 4);
    await drag(figure, "find-0", [2, 5]);
    expect(await stateOf(figure)).toMatchObject({ frame: 4, mean: close([5, 3.75], 1) });
    await click(figure, [7, 0]);
    expect((await stateOf(figure)).points[4]).toEqual(close([7, 0], 1));
    await figure.locator('[data-handle="find-1"]').dblclick();
    expect((await seek(figure, 0)).points).toEqual(
      close(
        [
          [2, 5],
          [6, 3],
          [8, 4.5],
          [7, 0],
        ],
        1,
      ),
    );
  });

  test("the keyboard does the same", async ({ open, page }) => {
    const figure = await open("<fogwalk-treasure></fogwalk-treasure>");
    await figure.getByRole("button", { name: "Find 4" }).press("Shift+ArrowUp");
    const [x, y] = (await stateOf(figure)).points[3];
    expect([x, y > 5]).toEqual([8, true]);

    await figure.getByRole("button", { name: "Add a find" }).press("ArrowLeft");
    await page.keyboard.press("Enter");
    await expect(figure.getByRole("button", { name: /^Find/ })).toHaveCount(5);
    for (let left = 5; left > 0; left--) {
      await figure.getByRole("button", { name: `Find ${left}` }).press("Delete");
      expect((await stateOf(figure)).points).toHaveLength(Math.max(left - 1, 1));
    }
  });

  for (const points of ["3, 2", "3, 2; 3, 2", "1, 1; 2, 2; 4, 4", "1e-9, 0; 0, 2e-9; 0, 0"]) {
    test(`the finds ${points} draw at every step`, async ({ open }) => {
      const figure = await open(`<fogwalk-treasure points="${points}"></fogwalk-treasure>`);
      for (let frame = 0; frame <= 5; frame++) {
        expect((await seek(figure, frame)).mahalanobis).not.toContain(null);
        expect(await inkShare(figure)).toBeGreaterThan(0.005);
        expect(await figure.evaluate((element) => element.shadowRoot.textContent)).not.toContain(
          "NaN",
        );
        await expect(figure.locator('[data-handle="find-0"]')).toBeVisible();
      }
    });
  }
});

test("steps from the old and the new mean have the published numbers", async ({ open }) => {
  const figure = await open('<fogwalk-treasure view="steps"></fogwalk-treasure>');
  const known = reproduced("problem-8-old-or-new-mean").unrounded_2016_parameters;
  expect(await seek(figure, 1)).toMatchObject({
    newMean: close(known.new_mean),
    fromOld: {
      covariance: close(known.C_from_M_old),
      steps: {
        covariance: close(known.M_old),
        axisRatio: close(known.M_old_axis_ratio),
        angle: close(known.M_old_angle_degrees),
      },
    },
    fromNew: { covariance: close(known.C_from_M_new), steps: { covariance: close(known.M_new) } },
  });
  for (const frame of [1, 5, 20]) {
    expect((await seek(figure, frame)).fromOld.axisRatio).toBeCloseTo(
      known[`axis_ratio_${frame}`],
      9,
    );
  }
  await expectPicture(figure, "treasure-steps");

  await drag(figure, "fromOld-1", [-0.5, 2]);
  expect((await stateOf(figure)).fromOld.angle).toBeGreaterThan(60);
});

test.describe("the game", () => {
  test("CMA-ES starts when the reader's digs are spent, and has as many", async ({ open }) => {
    const figure = await open(
      '<fogwalk-treasure view="game" budget="8" speed="20"></fogwalk-treasure>',
    );
    for (let x = 1; x <= 8; x++) {
      expect(await stateOf(figure)).toMatchObject({ turn: "reader", vein: null });
      await click(figure, [x, 2]);
    }
    await expect(figure).toHaveAttribute("data-state", "finished");
    const end = await stateOf(figure);
    expect([end.reader.digs.length, end.cmaes.digs.length]).toEqual([8, 8]);
    expect((await seek(figure, 0)).reader).toEqual(end.reader);

    await figure.getByRole("button", { name: "Restart" }).click();
    await click(figure, end.vein.treasure);
    expect((await stateOf(figure)).reader).toMatchObject({ digs: [{}], best: close(0, 0) });
  });

  test("CMA-ES closes in on the treasure in most fields", async ({ open }) => {
    const figure = await open(
      '<fogwalk-treasure view="game" budget="120" frame="99"></fogwalk-treasure>',
    );
    const readings = await figure.evaluate(async (element) => {
      const best = [];
      for (let seed = 1; seed <= 21; seed++) {
        element.seed = seed;
        await element.ready;
        best.push(element.state.cmaes.best);
      }
      return best;
    });
    expect(readings.filter((reading) => reading < 0.2).length).toBeGreaterThan(15);
  });

  test("keeps its picture", async ({ open }) => {
    await expectPicture(
      await open('<fogwalk-treasure view="game" frame="3"></fogwalk-treasure>'),
      "treasure-game",
    );
  });
});

test("Restart undoes the reader's edits, and keeps what the page has set", async ({ open }) => {
  const figure = await open('<fogwalk-treasure points="1, 1; 2, 3; 5, 2"></fogwalk-treasure>');
  const restart = async () => {
    await figure.getByRole("button", { name: "Restart" }).click();
    return (await stateOf(figure)).points;
  };
  const remove = async (left) => {
    await figure.locator('[data-handle="find-0"]').press("Delete");
    expect((await stateOf(figure)).points).toHaveLength(left);
  };
  await remove(2);
  await remove(1);
  expect(await restart()).toHaveLength(3);
  await remove(2);
  await figure.evaluate((element) => element.setAttribute("points", "7, 7"));
  expect(await restart()).toEqual([[7, 7]]);
});
