import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, describe, expect } from '@jest/globals';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { findProgram } from './programs.ts';

const executablePath = process.env.CHROME_PATH || findProgram('chromium', 'chromium-browser', 'google-chrome');

/** Skipped where there is no Chromium on PATH or in CHROME_PATH. */
export const describeInBrowser = executablePath ? describe : describe.skip;

let browser: Promise<Browser> | undefined;
const mishaps: string[] = [];

afterEach(() => expect(mishaps.splice(0)).toEqual([]));
afterAll(async () => (await browser)?.close());

/** Opens a local file. The test fails if the page then asks for anything else, or logs an error. */
export async function openPage(path: string, options: BrowserContextOptions = {}): Promise<Page> {
  const url = pathToFileURL(path).href;
  const page = await (await (browser ??= chromium.launch({ executablePath }))).newPage({ offline: true, ...options });
  page.on('request', (request) => request.url() === url || mishaps.push(`requested ${request.url()}`));
  page.on('console', (message) => mishaps.push(message.text()));
  page.on('pageerror', (error) => mishaps.push(error.message));
  await page.goto(url);
  return page;
}
