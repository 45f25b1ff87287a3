#!/usr/bin/env node
// Runs the binary that the package for this platform holds, and ends as that does.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";

const require = createRequire(import.meta.url);

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`schemagen: ${message}`);
  process.exit(2);
}

/** @returns {string} */
function findBinary() {
  const platform = `${process.platform}-${process.arch}`;
  const name = `@schemagen/${platform}`;
  /** @type {{ version: string, optionalDependencies: Record<string, string> }} */
  const own = require("../package.json");
  if (!(name in own.optionalDependencies)) {
    fail(`no package was packed for ${platform}; pack again with that platform, or build the command with Go`);
  }
  /** @type {{ version: string }} */
  let installed;
  try {
    installed = require(`${name}/package.json`);
  } catch {
    fail(
      `the package ${name}, which holds the binary, is not installed. Optional dependencies were left out, or node_modules ` +
        `was made on another platform; install again on this one, without --omit=optional, or install that package's tarball`,
    );
  }
  if (installed.version !== own.version) {
    fail(`the package ${name} has version ${installed.version}, and schemagen has ${own.version}; install both at one version`);
  }
  return require.resolve(`${name}/bin/schemagen${process.platform === "win32" ? ".exe" : ""}`);
}

const binary = findBinary();
const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`cannot run ${binary}: ${error.message}`));
child.on("exit", (code, signal) => process.exit(signal === null ? code : 128 + constants.signals[signal]));

// The binary decides how to stop: generate --watch first finishes its run.
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  process.on(signal, () => child.kill(signal));
}
