// Whole `minimize` calls on Branin beside bayesian-optimization, and the longest single step.
import { createObjective, createOptimizer, minimize } from "fogwalk";
import { askPython } from "./support.js";

const budgets = [40, 200];

/** CPU time, as the peer reports. */
async function milliseconds(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

async function wholeRun(maxEvaluations) {
  const branin = await createObjective("branin");
  const options = { method: "bayes", lower: [-5, 0], upper: [10, 15], seed: 1, maxEvaluations };
  const once = () => milliseconds(() => minimize((x) => branin.evaluate(x), options));
  return Math.min(await once(), await once(), await once());
}

async function longestStep(dimension, evaluations) {
  const valley = await createObjective({ name: "rosenbrock", dimension });
  const lower = Array(dimension).fill(-2);
  const optimizer = await createOptimizer({ method: "bayes", lower, upper: 2, seed: 1 });
  let longest = 0;
  for (let i = 0; i < evaluations; i++) {
    const time = await milliseconds(() => {
      const [point] = optimizer.ask();
      optimizer.tell([point], [valley.evaluate(point)]);
    });
    longest = Math.max(longest, time);
  }
  const work = `bayes, longest ask and tell of ${evaluations}, ${dimension} variables`;
  return { work, ours: longest, unit: "ms" };
}

export default async function bayes() {
  const rows = [];
  for (const [i, theirs] of askPython("bayes.py", budgets).entries()) {
    const work = `bayes, ${budgets[i]} evaluations`;
    const ours = await wholeRun(budgets[i]);
    rows.push({ work, ours, unit: "ms", peer: "bayesian-optimization", theirs, target: 20 });
  }
  return [...rows, await longestStep(2, 200), await longestStep(10, 700)];
}
