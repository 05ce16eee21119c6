// Starts the one server and the one browser that all tests share.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import type { TestProject } from "vitest/node";
import { serveBuiltFolder } from "./server";

declare module "vitest" {
  interface ProvidedContext {
    playgroundUrl: string;
    browserEndpoint: string;
  }
}

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (found === undefined) {
    throw new Error("The tests need Chromium. Put it on PATH, or set CHROMIUM to its full path.");
  }
  return found;
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const browser = await chromium.launchServer({
    executablePath: findChromium(),
    host: "127.0.0.1",
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
  const server = await serveBuiltFolder();
  project.provide("playgroundUrl", server.url);
  project.provide("browserEndpoint", browser.wsEndpoint());
  return async () => {
    await browser.close();
    server.close();
  };
}
