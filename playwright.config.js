import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  // The wiki, the browser and the analysis already keep two cores busy.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.REVTRUST_NO_SKIP),
  reporter: "list",
  use: { locale: "en-GB", timezoneId: "UTC", screenshot: "only-on-failure" },
});
