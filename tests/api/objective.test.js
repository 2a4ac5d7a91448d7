import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createObjective } from "fogwalk";

const peers = JSON.parse(readFileSync("tests/data/evaluations.json", "utf8"));

/** Each built-in as it is published, in two variables, with its lowest value. */
const published = {
  sphere: ["x² + y²", 0],
  ellipsoid: ["x² + 10^6 y²", 0],
  cigar: ["x² + 10^6 y²", 0],
  rosenbrock: ["(1 − x)² + 100(y − x²)²", 0],
  rastrigin: ["20 + x² − 10cos(2πx) + y² − 10cos(2πy)", 0],
  ackley: ["−20exp(−0.2√((x² + y²)/2)) − exp((cos(2πx) + cos(2πy))/2) + e + 20", 0],
  griewank: ["1 + (x² + y²)/4000 − cos(x)cos(y/√2)", 0],
  himmelblau: ["(x² + y − 11)² + (x + y² − 7)²", 0],
  branin: ["(y − 5.1x²/(4π²) + 5x/π − 6)² + 10(1 − 1/(8π))cos(x) + 10", peers.branin.f_min],
  beale: ["(1.5 − x + xy)² + (2.25 − x + xy²)² + (2.625 − x + xy³)² + 0*y", 0],
  mckinnon: ["(x ≤ 0 ? 6·60x² : 6x²) + y + y²", -0.25],
  "learning-rate-valley": ["50(u + v + 6)² + 0.5(u − v)²", 0],
};

function assertNear(actual, expected, tolerance = 1e-12) {
  const error = Math.abs(actual - expected) / Math.max(1, Math.abs(expected));
  assert.ok(error <= tolerance, `${actual} is not ${expected}`);
}

function grid({ lower, upper }, steps = 100) {
  const along = (axis, i) => lower[axis] + ((upper[axis] - lower[axis]) * i) / steps;
  const count = steps + 1;
  return Array.from({ length: count ** 2 }, (_, k) => [
    along(0, k % count),
    along(1, Math.floor(k / count)),
  ]);
}

test("every built-in has a published form here", async () => {
  const names = Object.keys(published).join(", ");
  await assert.rejects(createObjective("unheard-of"), new RegExp(`built-ins are ${names}$`));
});

for (const [name, [formula, lowest]] of Object.entries(published)) {
  test(`${name} is the published function, and no grid point is below its minima`, async () => {
    const builtin = await createObjective(name);
    const points = grid(builtin);
    const expected = (await createObjective(formula)).evaluateMany(points);
    for (const [i, value] of builtin.evaluateMany(points).entries()) {
      assertNear(value, expected[i]);
      assert.ok(value >= lowest - 1e-14);
    }
    assertNear(builtin.minimum, lowest, 1e-14);
    for (const point of builtin.minima) assertNear(builtin.evaluate(point), lowest, 1e-14);
    for (const point of [builtin.start, ...builtin.minima])
      assert.ok(point.every((x, i) => x >= builtin.lower[i] && x <= builtin.upper[i]));
  });

  test(`${name} keeps its minima when it is turned, squeezed and moved`, async () => {
    for (const rotation of [true, 30]) {
      const moved = await createObjective({ name, rotation, condition: 50, shift: [0.3, -2] });
      for (const point of moved.minima) assertNear(moved.evaluate(point), lowest);
    }
  });
}

test("values in more variables are those of the pycma runs", async () => {
  for (const { name, n, x0, condition, f_at_x0 } of peers.problems) {
    const rotation = condition && peers.rotation;
    const problem = { name: name.split("-")[0], dimension: n, condition, rotation };
    assertNear((await createObjective(problem)).evaluate(x0), f_at_x0);
  }
});

test("a random rotation keeps lengths, mixes the variables and follows the seed", async () => {
  for (const dimension of [3, 100, 1000]) {
    const point = Array.from({ length: dimension }, (_, i) => (i === 0 ? 2 : 0));
    const at = async (name, seed) =>
      (await createObjective({ name, dimension, rotation: true, seed })).evaluate(point);
    assertNear(await at("sphere", 0), 4);
    assert.ok((await at("cigar", 0)) > 1e5);
    assert.equal(await at("ellipsoid", 5), await at("ellipsoid", 5));
    assert.notEqual(await at("ellipsoid", 5), await at("ellipsoid", 6));
  }
});

test("degrees turn the valley anticlockwise", async () => {
  const valley = await createObjective({ name: "ellipsoid", rotation: 30 });
  assertNear(valley.evaluate([Math.sqrt(3) / 2, 0.5]), 1);
});

test("the Hessian of the banana valley is the textbook's", async () => {
  const hessian = (await createObjective("rosenbrock")).hessian([1, 1]).flat();
  for (const [i, entry] of [802, -400, -400, 200].entries()) assertNear(hessian[i], entry, 1e-7);
});

test("noise has the given spread, and follows the seed however points are batched", async () => {
  const make = (seed) => createObjective({ formula: "x", noise: 3, seed });
  const values = (await make(0)).evaluateMany(new Float64Array(20000));
  assertNear(Math.hypot(...values) / Math.sqrt(values.length), 3, 0.02);
  const again = await make(0);
  assert.deepEqual([again.evaluate([0]), again.evaluate([0])], [values[0], values[1]]);
  assert.notEqual((await make(1)).evaluate([0]), values[0]);
});

test("a transform keeps the order of all values, negative ones too", async () => {
  const atThree = { log1p: Math.log(4), sqrt: Math.sqrt(3), cube: 27, affine: 3007 };
  for (const [transform, expected] of Object.entries(atThree)) {
    const objective = await createObjective({ formula: "x", transform });
    const values = objective.evaluateMany(Float64Array.of(-9, -1, -0.5, 0, 1e-3, 3));
    assert.ok(values.every((value, i) => i === 0 || value > values[i - 1]));
    assertNear(values[5], expected);
  }
});

test("a wrong description is refused with its field, value and rule", async () => {
  for (const [description, message] of [
    ["rosenbrok", /did you mean "rosenbrock"/],
    ["Learning rate valley", /did you mean "learning-rate-valley"/],
    ["2 + 2", /has no variable/],
    [{ name: "sphere", dimensions: 3 }, /did you mean "dimension"/],
    [{ name: "branin", dimension: 3 }, /dimension is 3; branin has 2 variables/],
    [{ name: "rosenbrock", dimension: 1 }, /at least 2/],
    [{ name: "sphere", dimension: 2 ** 32 + 2 }, /from 1 to 100000/],
    [{ name: "sphere", dimension: 3, rotation: 30 }, /degrees need two variables/],
    [
      {
        name: "sphere",
        rotation: [
          [1, 1],
          [0, 1],
        ],
      },
      /orthogonal/,
    ],
    [{ name: "sphere", rotation: "yes" }, /rotation is "yes"/],
    [{ name: "sphere", shift: [1, 2, 3] }, /each of the 2 variables/],
    [{ name: "sphere", formula: "x" }, /one of name and formula/],
    [(x) => x[0], /it must be a formula/],
    [undefined, /objective is undefined/],
  ]) {
    await assert.rejects(createObjective(description), message);
  }
});

test("a wrong point, and any use after dispose, is refused", async () => {
  const bowl = await createObjective("(x - 1)^2 + y^2");
  assert.throws(() => bowl.evaluate([1]), /of length 1; it must be a list of 2 numbers/);
  assert.throws(() => bowl.evaluate([1, "2"]), /point\[1\] is "2"; it must be a number/);
  assert.throws(() => bowl.evaluateMany([[1, 2], null]), /points\[1\] is null/);
  assert.throws(() => bowl.evaluateMany(new Float64Array(3)), /2 numbers for each/);
  assert.equal(bowl.evaluate(Float32Array.of(0, 2)), 5);
  bowl.dispose();
  assert.throws(() => bowl.evaluate([0, 2]), /disposed/);
  await assert.rejects(createObjective(bowl), /disposed/);
});

test("an objective still works after the memory has grown", async () => {
  const bowl = await createObjective("x^2");
  assert.equal(bowl.evaluate([3]), 9);
  const wide = await createObjective({ name: "sphere", dimension: 100000, rotation: true });
  assertNear(wide.evaluate(wide.start), 900000);
  assert.equal(bowl.evaluate([4]), 16);
});
