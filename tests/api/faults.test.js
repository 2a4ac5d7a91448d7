// The faults that users report of optimizers, tried on every method as far as its row declares.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createOptimizer, minimize, restoreOptimizer } from "fogwalk";
import { assertWithin, distance, drive, filled, sphere, sum, variants } from "./support.js";

const bowl = ([x, y]) => (x - 1) ** 2 + 2 * (y + 0.5) ** 2;
const bottom = [1, -0.5];
const box = { lower: [-3, -3], upper: [3, 3] };

function numbersIn(data) {
  if (typeof data === "number") return [data];
  return data && typeof data === "object" ? Object.values(data).flatMap(numbersIn) : [];
}

for (const method of variants) {
  const given = { ...method.given, seed: 1 };
  const solve = (objective, options) => minimize(objective, { ...given, ...options });
  const start = (options) => createOptimizer({ ...given, x0: [2, 2], ...box, ...options });
  /** Within the method's declared accuracy, as a share of the first spread. */
  const assertNear = (x, expected, spread = 1.5) =>
    assertWithin(distance(x, expected), [0, method.accuracy * spread], `the distance from ${x}`);
  // Methods that do not end by themselves would take their whole default budget in each test.
  const brief = method.converges ? {} : { maxEvaluations: 30 };

  const affordable = { maxEvaluations: given.surrogate ? 3000 : 200_000 };

  describe(method.label, () => {
    test("finds the bottom of a bowl and says why it stopped", async () => {
      const { x, f, stop } = await solve(bowl, { x0: [2, 2], ...box });
      assertNear(x, bottom);
      assert.equal(f, bowl(x));
      assert.equal(stop, method.converges ? "converged" : "max-evaluations");
    });

    test("rejects when no value is finite", async () => {
      for (const value of [Number.NaN, Infinity]) {
        await assert.rejects(
          solve(() => value, { x0: [1, 2], ...brief }),
          /no finite value/,
        );
      }
    });

    test("finds the minimum of the finite part", async () => {
      for (const value of [Number.NaN, Infinity]) {
        const partial = (x) => (x[0] > 1.5 || x[1] > 0.5 ? value : bowl(x));
        assertNear((await solve(partial, { x0: [2, 0], ...box })).x, bottom);
      }
    });

    test("solves one variable, and leaves variables with equal bounds alone", async () => {
      assertNear((await solve(([x]) => (x - 1) ** 2, { lower: [-3], upper: [3] })).x, [1]);
      const pinned = await solve(bowl, { lower: [2, -3], upper: [2, 3] });
      assert.equal(pinned.x[0], 2);
      assertNear(pinned.x, [2, -0.5]);
      const point = await solve(bowl, { lower: [2, 1], upper: [2, 1] });
      assert.deepEqual([point.x, point.evaluations, point.stop], [[2, 1], 1, "converged"]);
    });

    test("does not call a constant function converged", async () => {
      const { x, stop } = await solve(() => 7, { x0: [1, 2], ...brief });
      assert.deepEqual(x, [1, 2]);
      assert.equal(stop, method.converges ? "flat" : "max-evaluations");
    });

    test("stays finite long after it has stopped", async () => {
      const generations = method.converges ? 5000 : 100;
      for (const objective of [sphere, () => 0, ([x, y]) => x + y, () => Number.NaN]) {
        const optimizer = await createOptimizer({ ...given, x0: [2, 2], maxEvaluations: 50 });
        let best = Infinity;
        for (let chunk = 0; chunk < 10; chunk++) {
          const points = drive(optimizer, objective, generations / 10);
          assert.ok(points.every((point) => point.every(Number.isFinite)));
          assert.ok(numbersIn(optimizer.state).every(Number.isFinite));
          assert.ok((optimizer.best?.f ?? Infinity) <= best);
          best = optimizer.best?.f ?? Infinity;
        }
        assert.ok(optimizer.stop);
        assert.equal((await restoreOptimizer(optimizer.save())).save(), optimizer.save());
      }
    });

    test("finds a minimum in a corner or on a wall, and evaluates nothing outside", async () => {
      for (const [centre, x0, expected] of [
        [
          [-1, -1],
          [2, 2],
          [0, 0],
        ],
        [
          [-1, 1],
          [3, 3],
          [0, 1],
        ],
        [
          [1, 2],
          [0, 0],
          [1, 2],
        ],
      ]) {
        const objective = (x) => {
          for (const value of x) assertWithin(value, [0, 3]);
          return distance(x, centre) ** 2;
        };
        assertNear((await solve(objective, { x0, lower: 0, upper: 3 })).x, expected);
      }
    });

    test("keeps an exact budget across restarts", async () => {
      for (const maxEvaluations of [1, 3, 37, method.converges ? 2500 : 50]) {
        let calls = 0;
        const options = { x0: [2, 2], maxEvaluations, restarts: 100, toleranceX: 0.01 };
        const result = await solve((x) => ++calls && bowl(x), options);
        assert.deepEqual([calls, result.evaluations], [maxEvaluations, maxEvaluations]);
        assert.equal(result.stop, "max-evaluations");

        const optimizer = await start(options);
        while (!optimizer.stop) drive(optimizer, bowl, 1);
        assert.equal(optimizer.state.evaluations, maxEvaluations);
      }
    });

    test("evaluates x0 first, once, and never reports worse", async () => {
      const seen = [];
      const needle = (x) => seen.push(x) && (x[0] === 0.3 && x[1] === 0.7 ? -1 : bowl(x));
      const { x } = await solve(needle, { x0: [0.3, 0.7], maxEvaluations: 30 });
      assert.deepEqual([x, seen[0]], filled(2, [0.3, 0.7]));
      assert.notDeepEqual(seen[1], seen[0]);
    });

    test("stops at the first value that meets the target", async () => {
      const values = [];
      const result = await solve((x) => values[values.push(bowl(x)) - 1], { ...box, target: 0.3 });
      assert.equal(result.stop, "target");
      assert.equal(values.findIndex((value) => value <= 0.3) + 1, result.evaluations);
      assert.equal(values.length, result.evaluations);
    });

    test("gives the same answer in any units", async () => {
      for (const change of [(f) => f * 1e-12, (f) => f * 1e12]) {
        assertNear((await solve((x) => change(bowl(x)), { x0: [2, 2], ...box })).x, bottom);
      }
      // An offset of 1e6 leaves the values ten digits, and so the point about five.
      const offset = await solve((x) => bowl(x) + 1e6, { x0: [2, 2], ...box });
      assertWithin(distance(offset.x, bottom), [0, Math.max(1e-4, 1.5 * method.accuracy)]);
      const inMetres = ([mm, km]) => [mm / 1000, km * 1000];
      const { x } = await solve((x) => bowl(inMetres(x)), { x0: [2000, 0.002] });
      assertNear(inMetres(x), bottom, 4);
    });

    test("is not changed by an objective that keeps or overwrites its argument", async () => {
      const options = { x0: [2, 2], seed: 0, maxEvaluations: 40 };
      const kept = new Set();
      const spoiling = (x) => {
        const value = bowl(x);
        kept.add(x.fill(Number.NaN));
        return value;
      };
      const plain = await solve(bowl, options);
      assert.deepEqual(await solve(spoiling, options), plain);
      assert.deepEqual(await solve(async (x) => bowl(x), { ...options, concurrency: 3 }), plain);
      assert.deepEqual([kept.size, plain.seed], [40, 0]);
    });

    test("takes pairs in any order, and a refused call changes nothing", async () => {
      const [forward, backward] = [await start(), await start()];
      for (let generation = 0; generation < 12; generation++) {
        drive(forward, bowl, 1);
        const points = backward.ask().reverse();
        const values = points.map(bowl);
        const before = backward.save();
        assert.throws(() => backward.tell(points, values.slice(1)), /values is/);
        assert.throws(() => backward.tell(points, values.map(String)), /values\[0\] is "/);
        assert.throws(() => backward.tell(points.with(0, [1]), values), /points\[0\] is/);
        assert.throws(() => backward.tell(points.with(0, [9, 0]), values), /within the bounds/);
        assert.throws(() => backward.tell(points.with(0, [Number.NaN, 0]), values), /finite/);
        assert.throws(() => backward.tell([], []), /points has length 0/);
        assert.equal(backward.save(), before);
        assert.deepEqual(backward.ask().reverse(), points);
        backward.tell(points, values);
      }
      assert.deepEqual(backward.state, forward.state);
    });

    test("learns from points that it did not ask, or says that it cannot", async () => {
      const optimizer = await start();
      const points = optimizer.ask().with(0, bottom);
      if (!method.takesForeignPoints) {
        assert.throws(() => optimizer.tell(points, points.map(bowl)), /not one that ask\(\) gave/);
        return;
      }
      optimizer.tell(points, points.map(bowl));
      assert.deepEqual(optimizer.best, { x: bottom, f: 0 });
      const again = optimizer.ask().map(() => bottom);
      optimizer.tell(again, again.map(bowl));
      assert.ok(numbersIn([drive(optimizer, bowl, 10), optimizer.state]).every(Number.isFinite));
    });

    if (!method.converges) return;

    test("says converged only at a minimum", async () => {
      const traps = [
        // Two vertices of the first simplex tie.
        [([x]) => (x - 0.5) ** 2, { x0: [0] }, [0.5]],
        [(x) => Math.min(bowl(x), 4), { x0: [3, -0.5], sigma: 0.01 }, bottom],
        [bowl, { x0: [1e-9, 1e-9] }, bottom],
        [bowl, { x0: [1e7, -1e7] }, bottom],
        [([x, y]) => bowl([x - 1e4, y]), { x0: [0, 0] }, [10_001, -0.5]],
        [([x, y]) => 30 * Math.abs(x + y - 0.5) + Math.abs(x - y - 1.5), { x0: [3, 3] }, bottom],
      ];
      let solved = 0;
      for (const [objective, options, expected] of traps) {
        const { x, stop } = await solve(objective, options);
        if (stop === "converged") assertWithin(distance(x, expected), [0, 1e-4], `${objective}`);
        if (distance(x, expected) < 1e-4) solved++;
      }
      assertWithin(solved, [method.learnsShape ? traps.length : traps.length - 2, traps.length]);
    });

    test("does not stop in a valley that it cannot follow, and call that the end", async () => {
      const line =
        (time, loss) =>
        ([a, b]) =>
          sum(filled(10, 0), (_, i) => loss(a + b * (time + 2 * i) - 3 - i));
      for (const [objective, x0, least] of [
        [line(1.7e9, (miss) => miss * miss), [0, 0], 0],
        [line(2000, Math.abs), [0, 0], 0],
        [([x, y, z]) => x * x + 2 * y * y + z * z + 1e12 * (x + y + z - 1) ** 2, [1, 0, 0], 0.4],
      ]) {
        const { f, stop } = await solve(objective, { x0, ...affordable });
        assert.ok(f < least + 1e-3 || !["converged", "flat"].includes(stop), `${stop} at ${f}`);
      }
    });

    test("is not misled by bounds that only mean far away", async () => {
      for (const far of [
        { lower: -1e20, upper: 1e20 },
        { lower: -1, upper: 1e30 },
        { sigma: 1e20 },
      ]) {
        const { x, stop } = await solve(bowl, { x0: [5, 5], ...far });
        assert.equal(stop, "converged");
        assertNear(x, bottom);
      }
    });

    test("finds the lowest terrace of rounded variables", async () => {
      const rounded = (x) => sum(x, (v, i) => ((i < 2 ? Math.round(v) : v) - i) ** 2 * 30 ** i);
      for (const seed of [1, 2, 3]) {
        const { f } = await solve(rounded, { x0: filled(4, 4), seed, ...affordable });
        assertWithin(f, [0, 0.5]);
      }
    });

    test("finds a rate that lies between a bound and a wide plateau", async () => {
      const decay = ([a, k]) =>
        sum([0, 100, 200, 400, 800], (t) => (a * Math.exp(-k * t) - 5 * Math.exp(-0.004 * t)) ** 2);
      for (const seed of [1, 2, 3]) {
        const { f } = await solve(decay, { lower: 0, upper: [100, 10], seed, ...affordable });
        assertWithin(f, [0, 1e-6]);
      }
    });

    test("reaches the bottom of a bowl in 10 variables", async () => {
      const { f } = await solve((x) => sum(x, (v, i) => (v - i) ** 2), { x0: filled(10, 3) });
      assertWithin(f, [0, 1e-8]);
    });

    test("ends on a slope without a bottom", async () => {
      const { stop, x } = await solve(([x, y]) => x + y, { x0: [1, 2] });
      assert.ok(["diverged", "max-evaluations"].includes(stop), stop);
      assert.ok(x.every(Number.isFinite));
    });
  });
}
