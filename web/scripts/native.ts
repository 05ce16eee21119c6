import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";

export const REPOSITORY = resolve(import.meta.dirname, "../..");

let binary = process.env.MASS;

/** The path of the native `mass`, to compare the engine with. It is built unless `MASS` names one. */
export function nativeBinary(): string {
  if (binary === undefined) {
    const target = resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target");
    execFileSync("cargo", ["build", "--release", "--locked"], {
      cwd: REPOSITORY,
      stdio: "inherit",
    });
    binary = join(target, "release/mass");
  }
  return binary;
}
