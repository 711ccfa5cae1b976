import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, describe, expect } from '@jest/globals';
import { type Browser, chromium, type Page } from 'playwright-core';
import { lazy } from '../../src/memo.ts';
import { findProgram } from './programs.ts';

const executablePath = process.env.CHROME_PATH || findProgram('chromium', 'chromium-browser', 'google-chrome');

/** Skipped where there is no Chromium on PATH or in CHROME_PATH. */
export const describeInBrowser = executablePath ? describe : describe.skip;

let browser: Browser | undefined;
let opened = '';
const mishaps: string[] = [];

afterEach(() => expect(mishaps.splice(0)).toEqual([]));
afterAll(() => browser?.close());

/** One tab serves a whole test file, since a new one takes longer than most tests. */
const tab = lazy(async () => {
  browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ offline: true });
  page.on('request', (request) => request.url() === opened || mishaps.push(`requested ${request.url()}`));
  page.on('console', (message) => mishaps.push(message.text()));
  page.on('pageerror', (error) => mishaps.push(error.message));
  return page;
});

/** Opens a local file. The test fails if the page then asks for anything else, or logs an error. */
export async function openPage(path: string, { width = 1200, dark = false } = {}): Promise<Page> {
  const page = await tab();
  await page.setViewportSize({ width, height: 800 });
  await page.emulateMedia({ colorScheme: dark ? 'dark' : 'light' });
  opened = pathToFileURL(path).href;
  await page.goto(opened);
  return page;
}
