// Starts Firefox and WebKit through WebDriver. Both need a display, which `make test-other-browsers` gives them.
import { Builder } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";

export const FIREFOX = {
  driver: "geckodriver",
  capabilities: {
    browserName: "firefox",
    // Without names it cannot call home.
    "moz:firefoxOptions": { args: ["-headless"], prefs: { "network.dns.disabled": true } },
  },
};

export const WEBKIT = { driver: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } };

/** Gives Selenium's driver. The browser ends with the test. */
export async function launch({ driver, capabilities }, context) {
  const port = await findFreePort("127.0.0.1");
  const service = new DriverService(driver, { hostname: "127.0.0.1", port, args: [`--port=${port}`] });
  let browser;
  context.after(() => Promise.resolve(browser?.quit()).finally(() => service.kill()));
  browser = await new Builder()
    .usingServer(await service.start())
    .withCapabilities(capabilities)
    .build();
  await browser.manage().window().setRect({ width: 1280, height: 900 });
  return browser;
}
