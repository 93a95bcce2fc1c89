// The example game, built as its README says, and played in Chromium.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium, serveFolder } from '../support/browser.js';
import { scratchFolder } from '../support/command.js';
import { ROOT } from '../support/fixtures.js';

const root = join(scratchFolder().path, 'outpost');

// This is also the example's type check.
beforeAll(() => {
  const isSource = (path) => !/(node_modules|dist)$/.test(path);
  cpSync(join(ROOT, 'examples/outpost'), root, { recursive: true, filter: isSource });
  mkdirSync(join(root, 'node_modules/.bin'), { recursive: true });
  symlinkSync(ROOT, join(root, 'node_modules/riglab'));
  symlinkSync(join(ROOT, 'cli/riglab.js'), join(root, 'node_modules/.bin/riglab'));
  for (const name of ['three', '@types', '.bin/tsc', '.bin/vite']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(root, 'node_modules', name));
  }
  execFileSync('npm', ['run', 'build'], { cwd: root, encoding: 'utf8' });
});

test('a battle that is saved and loaded goes on exactly as one that never stopped', async () => {
  const { World } = await import(join(root, 'src/world.ts'));
  const { settle, step } = await import(join(root, 'src/rules.ts'));
  const { seededRandom } = await import('../support/random.js');
  const [first, second, random] = [new World(), new World(), seededRandom(1)];
  const run = (world, seconds) => {
    for (let tick = 0; tick < 5 * seconds; tick++) step(world, 0.2, () => {});
  };
  settle(first, () => random.between(0, 1));
  run(first, 2);
  const rising = [...first.buildings.values()].filter(({ phase }) => phase === 'building');
  first.cancel(rising[0]);
  first.destroy(rising[1]);
  run(first, 0.2);
  second.load(JSON.parse(JSON.stringify(first.save())));
  expect(second.buildings.size).toBeGreaterThan(200);
  for (const world of [first, second]) run(world, 20);
  const save = first.save();
  expect(second.save()).toEqual(save);
  expect(save.buildings.filter(({ state }) => state.collapse?.aim.turret).length).toBeGreaterThan(2);
  expect(save.buildings.some(({ id }) => id === rising[0].id)).toBe(false);

  const spoilt = structuredClone(save);
  spoilt.buildings[9].state.clip = 'dance';
  expect(() => second.load(spoilt)).toThrow('unknown clip "dance"');
  expect(second.save()).toEqual(save);
});

test.runIf(process.env.RIGLAB_FULL)('in Chromium, a player places, strikes, cancels, saves and loads', async () => {
  const [server, browser] = await Promise.all([serveFolder(join(root, 'dist')), launchChromium()]);
  onTestFinished(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage({ viewport: { width: 720, height: 450 } });
  page.setDefaultTimeout(200_000);
  const errors = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  // Frames come only when asked for, since software takes seconds to draw one.
  await page.addInitScript(() => {
    window.requestAnimationFrame = (frame) => {
      window.nextFrame = frame;
    };
  });
  await page.goto(server.url);
  const frames = async (count) => {
    for (let i = 0; i < count; i++) {
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 250)).then(() => window.nextFrame()));
    }
  };
  const press = (name) => page.getByRole('button', { name }).dispatchEvent('click');
  const news = () => page.getByRole('status').textContent();
  const saved = async () => {
    await press('Save');
    return JSON.parse(await page.evaluate(() => localStorage.outpost));
  };
  /** Clicks along a row until the tool works. */
  async function use(tool, y, done) {
    await press(tool);
    for (let x = 60; x < 660; x += 12) {
      await page.mouse.click(x, y);
      if (done.test(await news())) return;
    }
    throw new Error(`${tool} never worked: ${await news()}`);
  }

  const start = await saved();
  await use('Cannon', 240, /Cannon ordered/);
  await use('Strike', 200, /destroyed/);
  await use('Cancel', 280, /cancelled/);
  await frames(2);
  const save = await saved();
  const inPhase = (wanted) => save.buildings.filter(({ phase }) => phase === wanted);
  expect(save.buildings.find(({ id }) => id === start.lastId + 1).state.time).toBeGreaterThan(0);
  expect([inPhase('fallen').length, inPhase('cancelled').length]).toEqual([1, 1]);
  expect(inPhase('fallen')[0].state.clip).toBe('collapse');
  expect(inPhase('fallen')[0].state.time).toBeGreaterThan(0);

  await page.reload();
  await press('Load');
  expect(await news()).toBe(`Loaded ${save.buildings.length} buildings.`);
  expect(await saved()).toEqual(save);
  await frames(1);
  const colours = await page.evaluate(() => {
    window.nextFrame();
    const context = new OffscreenCanvas(180, 112).getContext('2d');
    context.drawImage(document.querySelector('canvas'), 0, 0, 180, 112);
    const { data } = context.getImageData(0, 0, 180, 112);
    const count = (test) => data.filter((_, i) => i % 4 === 0 && test(data[i], data[i + 1], data[i + 2])).length;
    return { blue: count((r, _, b) => b > 1.5 * r + 20), red: count((r, g) => r > 2 * g + 20) };
  });
  expect(Math.min(colours.blue, colours.red)).toBeGreaterThan(20);
  expect(errors).toEqual([]);
});
