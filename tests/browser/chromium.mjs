import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** The system's own, since playwright-core brings none. */
export function launchChromium() {
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  });
}
