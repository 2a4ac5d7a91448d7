import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { environment, installDebian } from "../../build-scripts/setup.js";
import { root } from "../../build-scripts/shell.js";

/** Runs a peer on one thread, and gives what it prints. */
export function runAlone(program, args, input) {
  // These two pin OpenBLAS to an old, slow kernel on some machines.
  const { OPENBLAS_CORETYPE: _, OPENBLAS_L2_SIZE: __, ...inherited } = process.env;
  const env = { ...inherited, OPENBLAS_NUM_THREADS: "1", OMP_NUM_THREADS: "1" };
  return execFileSync(program, args.map(String), { input, encoding: "utf8", env });
}

/** The command for a script of tests/bench/peers, in a conda environment. */
export function python(script, name = "peers") {
  return [join(environment(name), "bin", "python"), join(import.meta.dirname, "peers", script)];
}

/** Runs a script that reads JSON and prints JSON. */
export function askPython(script, request) {
  const [program, ...args] = python(script);
  return JSON.parse(runAlone(program, args, JSON.stringify(request)));
}

/** Compiles a program of tests/bench/peers. Gives nothing where Debian's pagmo cannot be had. */
export function buildWithPagmo(name, flags) {
  if (!existsSync("/usr/include/pagmo") && !installDebian(["libpagmo-dev", "g++"])) return;
  const program = join(root, "build", `peer-${name}`);
  const source = join(import.meta.dirname, "peers", `${name}.cpp`);
  const libraries = ["-I/usr/include/eigen3", "-lpagmo", "-lboost_serialization"];
  if (!existsSync(program)) execFileSync("g++", [...flags, source, ...libraries, "-o", program]);
  return program;
}

/**
 * Microseconds for each unit of work, in the best of several rounds after a warm-up. `work` gives
 * how many units it did, and is repeated until a round is long enough to time.
 */
export async function microseconds(work) {
  let best = Infinity;
  const end = performance.now() + 400;
  for (let round = 0; round < 3 || performance.now() < end; round++) {
    const start = performance.now();
    let units = 0;
    while (performance.now() - start < 10) units += await work(round);
    best = Math.min(best, ((performance.now() - start) * 1000) / units);
  }
  return best;
}

export function rosenbrock(x) {
  let sum = 0;
  for (let i = 1; i < x.length; i++) {
    const across = x[i] - x[i - 1] * x[i - 1];
    sum += 100 * across * across + (1 - x[i - 1]) * (1 - x[i - 1]);
  }
  return sum;
}

export const start = (size) => Array.from({ length: size }, (_, i) => -1.2 + 0.01 * (i % 7));
