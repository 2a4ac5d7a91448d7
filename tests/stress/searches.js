// `node tests/stress/searches.js [problems] [method …]` runs methods with their defaults on random
// convex problems. It fails on a point out of bounds, a wrong count, or a false `converged`.
import { createOptimizer, minimize } from "fogwalk";
import { tables } from "../api/support.js";
import { randomProblems } from "./problems.js";

const [count = 10_000, ...names] = process.argv.slice(2);
const problems = randomProblems(Number(count));

/** The default budget for `n` variables, as docs/library.md states it. */
function budget(method, converges, n, populationSize) {
  if (converges) return Math.max(4000 * (n + 3) ** 2, 2000 * populationSize);
  return { bayes: Math.min(60 + 20 * n, 500), ga: 10_000 * n }[method] ?? 10_000;
}

for (const { name: method, converges } of tables.methodTable) {
  if (names.length > 0 && !names.includes(method)) continue;
  const stops = {};
  const began = performance.now();
  for (const [index, { objective, excess, shape, options }] of problems.entries()) {
    let calls = 0;
    let strayed = false;
    const watched = (x) => {
      calls++;
      for (let i = 0; i < x.length; i++) {
        strayed ||= !(x[i] >= options.lower[i] && x[i] <= options.upper[i]);
      }
      return objective(x);
    };
    const { x, stop, evaluations } = await minimize(watched, { ...options, method });
    const optimizer = await createOptimizer({ ...options, method });
    const { populationSize } = optimizer.progress;
    optimizer.dispose();
    const solved = excess(x) <= 1e-4;
    const outcome = solved ? stop : `${stop}, unsolved`;
    stops[outcome] = (stops[outcome] ?? 0) + 1;
    const faults = [
      strayed && "a point out of bounds",
      (calls !== evaluations || calls > budget(method, converges, x.length, populationSize)) &&
        "a wrong count",
      stop === "converged" && !solved && `converged ${excess(x)} above the minimum`,
      stop === "diverged" && "diverged",
    ].filter(Boolean);
    if (faults.length === 0) continue;
    console.log(`${method}, problem ${index} (${shape}, n = ${x.length}): ${faults.join(", ")}`);
    process.exitCode = 1;
  }
  console.log(method, JSON.stringify(stops), `${Math.round((performance.now() - began) / 1000)} s`);
}
