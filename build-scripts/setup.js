// Installs what the other scripts need. It imports no package, since it runs before they exist.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { findProgram, quit, root, run } from "./shell.js";

const cache =
  process.env.FOGWALK_CACHE ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "fogwalk");

/**
 * @param {string} file
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function lockedPackages(file) {
  const path = join(root, file);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

/**
 * Installs the npm packages unless the locked versions are there. File times cannot tell:
 * `npm install` writes the lock file last, and then runs this script as `prepare`.
 */
export function installPackages() {
  const installed = lockedPackages("node_modules/.package-lock.json");
  const missing = Object.entries(lockedPackages("package-lock.json")).some(
    ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
  );
  if (missing) run("npm", ["ci", "--ignore-scripts", "--include=dev"]);
}

/**
 * Creates the conda environment that `environments/<name>.yml` describes, once for each content.
 * @param {string} name
 * @returns {string} its folder
 */
export function environment(name) {
  const file = join(root, "build-scripts", "environments", `${name}.yml`);
  const hash = createHash("sha256").update(readFileSync(file)).digest("hex").slice(0, 8);
  const prefix = join(cache, `${name}-${hash}`);
  const complete = join(prefix, ".complete");
  if (existsSync(complete)) return prefix;

  const conda =
    findProgram(["micromamba", "mamba", "conda"]) ??
    quit(
      "Building Fogwalk needs micromamba, mamba or conda on PATH, to install its compiler.\n" +
        "Install micromamba: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html",
    );
  console.error(`Installing the ${name} environment in ${prefix}. This happens once.`);
  rmSync(prefix, { recursive: true, force: true });
  run(conda, ["env", "create", "--yes", "--quiet", "--prefix", prefix, "--file", file]);
  writeFileSync(complete, "");
  return prefix;
}

/** @returns {{ prefix: string, emscripten: string, env: NodeJS.ProcessEnv }} folders and variables */
export function toolchain() {
  const prefix = environment("toolchain");
  return {
    prefix,
    emscripten: join(
      prefix,
      "lib",
      readdirSync(join(prefix, "lib")).find((name) => name.startsWith("emscripten-")) ?? "",
    ),
    env: {
      PATH: [join(prefix, "bin"), process.env.PATH].join(delimiter),
      EM_BINARYEN_ROOT: environment("binaryen"),
      CCACHE_DIR: join(cache, "ccache"),
      CCACHE_BASEDIR: root,
      CCACHE_DEPEND: "true",
    },
  };
}

/** @returns {string | undefined} the Chromium on PATH, if any */
export function findChromium() {
  return findProgram(["chromium", "chromium-browser", "google-chrome"]);
}

/**
 * Installs Debian packages, which takes root.
 * @param {string[]} packages
 * @returns {boolean} false if this machine or user cannot
 */
export function installDebian(packages) {
  if (process.getuid?.() !== 0 || !findProgram(["apt-get"])) return false;
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-qq", "--yes", ...packages], { DEBIAN_FRONTEND: "noninteractive" });
  return true;
}

export function installChromium() {
  if (!findChromium() && !installDebian(["chromium"])) run("playwright", ["install", "chromium"]);
}

/**
 * Installs whichever of these programs are missing, or else says what to install.
 * @param {Record<string, string>} programs the Debian package of each
 */
export function installPrograms(programs) {
  const missing = Object.entries(programs).flatMap(([program, name]) =>
    findProgram([program]) ? [] : [name],
  );
  if (missing.length > 0 && !installDebian(missing)) {
    quit(`This needs Debian's ${missing.join(", ")}, or your system's packages of the same.`);
  }
}
