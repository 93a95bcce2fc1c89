import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { scratchFolder } from '../support/command.js';
import { ROOT } from '../support/fixtures.js';

const scratch = scratchFolder();

test.runIf(process.env.RIGLAB_FULL)(
  'the shared-door example starts its relay on loopback, and two pages agree',
  async () => {
    const root = join(scratch.path, 'app');
    cpSync(join(ROOT, 'examples', 'shared-door'), root, {
      recursive: true,
      filter: (path) => !path.endsWith('node_modules'),
    });
    mkdirSync(join(root, 'node_modules'));
    symlinkSync(ROOT, join(root, 'node_modules', 'riglab'));
    for (const name of ['three', '@dimforge'])
      symlinkSync(join(ROOT, 'node_modules', name), join(root, 'node_modules', name));
    const { createServer } = await import('vite');
    const server = await (await createServer({ root, logLevel: 'warn', server: { port: 0 } })).listen();
    const browser = await launchChromium();
    onTestFinished(() => Promise.all([browser.close(), server.close()]));
    expect(server.httpServer.address().address).toBe('127.0.0.1');

    const errors = [];
    async function open() {
      const page = await browser.newPage({ viewport: { width: 480, height: 360 } });
      page.setDefaultTimeout(100_000);
      page.on('pageerror', ({ message }) => errors.push(message));
      await page.addInitScript(() => {
        window.requestAnimationFrame = (step) => setTimeout(() => step(performance.now()), 400);
      });
      await page.goto(server.resolvedUrls.local[0]);
      await page.locator('canvas[width="480"]').waitFor();
      return page;
    }
    const [first, second] = [await open(), await open()];
    await first.mouse.click(225, 120);
    await second.getByRole('button', { name: 'Shut' }).waitFor();
    expect(errors).toEqual([]);
  },
);
