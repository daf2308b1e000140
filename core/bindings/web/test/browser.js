import { chromium } from 'playwright-core';
import { run } from '../../../../tests/bindings/support/tools.mjs';

/** CHROMIUM names the browser. It closes as the test ends. */
export async function launchBrowser(context) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? run('sh', ['-c', 'command -v chromium']).trim(),
    args: ['--enable-unsafe-swiftshader', '--disable-quic'],
  });
  context.after(() => browser.close());
  return browser;
}
