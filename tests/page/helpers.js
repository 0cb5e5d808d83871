// What a user does on the page, and what they see.

import { readFileSync } from "node:fs";
import { exportXml } from "../../scripts/export-xml.js";
import { test as base, expect } from "../support/fixtures.js";

export * from "../support/fixtures.js";
export * from "../support/histories.js";

/** A test fails if the page throws, or opens a dialog as injected script would. */
export const test = base.extend({
  async page({ page }, use) {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const view = (appUrl, route) => `${appUrl}#${new URLSearchParams(route)}`;
export const routeOf = (page) => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });
export const verdict = (page) => page.locator("#verdict h2");
export const curve = (page) => page.getByRole("slider", { name: "Trust over time", exact: true });
export const sheet = (page) => page.locator(".sheet");
export const inspector = (page) => page.getByRole("region", { name: "About this text" });
export const openTab = (page, name) => link(page.locator("#tabs"), name).click();

/** Waits for the final verdict, and for the text if it is on show. */
export async function finished(page, timeout = 60_000) {
  await expect(verdict(page)).toBeVisible({ timeout });
  await expect(page.locator(".working, [aria-busy=true]")).toHaveCount(0, { timeout });
}

export async function openExample(page, appUrl, route = {}) {
  await page.goto(view(appUrl, { file: "built-in", ...route }));
  await finished(page);
}

export const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
export const exportFile = (...pages) => file("export.xml", exportXml(pages));

/** Opens files from the front page, or from the offline page. */
export async function openFiles(page, appUrl, files) {
  await page.goto(appUrl);
  await page.getByLabel("Open files").setInputFiles(files);
}

export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFileSync(await download.path());
}

export async function exported(page, name) {
  await button(page, "Export").click();
  return downloaded(page, () => page.getByRole("button", { name }).click());
}

export const exportedReport = async (page) => JSON.parse(await exported(page, "Report as JSON"));

/** Where the first occurrence of some words is on the screen, once it has been scrolled to. */
export function placeOf(page, words) {
  return sheet(page).evaluate((root, words) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.data.includes(words));
    const [node, range] = [walker.currentNode, new Range()];
    range.setStart(node, node.data.indexOf(words));
    range.setEnd(node, node.data.indexOf(words) + words.length);
    node.parentElement.scrollIntoView({ block: "center" });
    scrollBy(0, range.getBoundingClientRect().top - innerHeight / 3);
    const boxes = [...range.getClientRects()];
    const middle = ({ top, bottom }) => (top + bottom) / 2;
    return { from: [boxes[0].left + 2, middle(boxes[0])], to: [boxes.at(-1).right - 2, middle(boxes.at(-1))] };
  }, words);
}

export const clickWord = async (page, word) => page.mouse.click(...(await placeOf(page, word)).from);
