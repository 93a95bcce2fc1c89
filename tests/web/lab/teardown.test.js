import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findProjects } from '../../../cli/server/projects.js';
import { serveLab } from '../../../cli/server/server.js';
import { scratchFolder } from '../support/command.js';
import { ROOT } from '../support/fixtures.js';
import { eventually, useLab } from './driver.js';
import { SKIP_DRAWING } from './skip-drawing.js';

const folder = join(scratchFolder().path, 'my pad');
cpSync(join(ROOT, 'examples', 'teardown'), folder, { recursive: true });
const start = () =>
  serveLab({ folder: join(ROOT, 'web-lab', 'generated'), files: [], sounds: [], projects: findProjects([folder]) }, 0);

test("the server opens on a project, and gives out only the project's data", async () => {
  const { url, close } = await start();
  const { view, projects } = await (await fetch(`${url}session.json`)).json();
  const statusOf = async (path) => (await fetch(`${url}${projects[0].url}/${path}`, { method: 'HEAD' })).status;
  const statuses = await Promise.all(['teardown.json', 'sources/tally-bom.csv', 'make/case.js'].map(statusOf));
  await close();
  expect([view, projects[0].name, statuses]).toEqual(['teardown', 'my pad', [200, 200, 404]]);
});

describe('the teardown view', () => {
  const lab = useLab({
    start,
    address: '#view=teardown&clip=film&t=7&part=U1',
    viewport: { width: 880, height: 360 },
    initScript: SKIP_DRAWING,
  });
  const panel = (name) => lab.page.getByRole('region', { name, exact: true });
  const full = test.runIf(process.env.RIGLAB_FULL);

  test('shows the moment and the part that the address names, with data from the files', async () => {
    await eventually(() => panel('Part').textContent()).toContain('QFN-32');
    expect(await panel('Facts').textContent()).toContain('92 mm');
    expect(await lab.text('.teardown-bar .readout')).toBe('7.00 s');
    await eventually(() => lab.page.url()).toContain('#view=teardown&project=my+pad&clip=film&t=7&part=U1');
    const inked = () =>
      lab.page.locator('.teardown-overlay').evaluate((sheet) => {
        const { data } = sheet.getContext('2d').getImageData(0, 0, sheet.width, sheet.height);
        return data.filter((value, i) => i % 4 === 0 && value > 150).length;
      });
    await eventually(inked).toBeGreaterThan(200);
  });

  full('picks a part', async () => {
    await lab.press('Escape', '1');
    await eventually(() => panel('Part').textContent()).toContain('Select a part');
    await lab.frames();
    await lab.page.locator('.teardown .surface').click();
    await eventually(() => panel('Part').textContent()).toMatch(/File.*tally/);
  });

  full('reloads a saved project, and keeps it on stage when a save is wrong', async () => {
    const path = join(folder, 'teardown.json');
    const text = readFileSync(path, 'utf8');
    writeFileSync(path, text.replaceAll('"MIT"', '"CC0"'));
    await eventually(() => panel('Project').textContent()).toContain('CC0');
    writeFileSync(path, '{');
    await eventually(() => lab.text('.teardown-status')).toContain('teardown.json');
    expect(await panel('Project').textContent()).toContain('CC0');
  });

  full('opens the bundled example, and dropped files', async () => {
    await panel('Project').getByRole('combobox').selectOption('Tally (example)');
    await eventually(() => lab.page.url()).toContain('example=tally');
    const names = ['tally.kicad_pcb', 'tally-bom.csv'];
    await lab.page.setInputFiles(
      'input[type=file]',
      names.map((name) => join(folder, 'sources', name)),
    );
    await eventually(() => panel('Project').textContent()).not.toContain('tally.step');
    expect(await panel('Facts').textContent()).toContain('85 mm');
  });
});
