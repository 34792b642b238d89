// Starts Firefox and WebKit under WebDriver. Playwright drives only its own builds of them.
import { spawn } from "node:child_process";
import { once } from "node:events";

import { WebDriver } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import http from "selenium-webdriver/http/index.js";
import remote from "selenium-webdriver/remote/index.js";

const { FIREFOX, GECKODRIVER, WEBKIT_DRIVER } = process.env;

async function startFirefox(context) {
  const options = new firefox.Options().setBinary(FIREFOX).addArguments("--headless");
  const driver = firefox.Driver.createSession(options, new firefox.ServiceBuilder(GECKODRIVER).build());
  context.after(() => driver.quit());
  await driver.getSession();
  return driver;
}

async function startWebKit(context) {
  // It has no headless mode. Xvfb picks a free display, and prints its number.
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x900x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(screen.stdout, "data");
  const service = new remote.DriverService.Builder(WEBKIT_DRIVER)
    .setLoopback(true)
    .setEnvironment({ ...process.env, DISPLAY: `:${parseInt(display)}`, GDK_BACKEND: "x11" })
    .build();
  const client = service.start().then((address) => new http.HttpClient(address));
  const stop = () => service.kill().finally(() => screen.kill());
  const driver = WebDriver.createSession(new http.Executor(client), {}, stop);
  context.after(() => driver.quit());
  await driver.getSession();
  return driver;
}

/** `start` gives a browser with a fresh profile, which ends with the test. `lack` says why there is none. */
export const BROWSERS = [
  {
    name: "Firefox",
    start: startFirefox,
    lack: !(FIREFOX && GECKODRIVER) && "it needs Firefox and geckodriver, named in FIREFOX and GECKODRIVER",
  },
  {
    name: "WebKit",
    start: startWebKit,
    lack: !WEBKIT_DRIVER && "it needs Xvfb and WebKitGTK's WebKitWebDriver, named in WEBKIT_DRIVER",
  },
];
