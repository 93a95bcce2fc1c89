// Finishing a teardown in the lab. Each test goes on from where the last one left the project.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeProject } from '../../../cli/lab/save-project.js';
import { findProjects } from '../../../cli/server/projects.js';
import { serveLab } from '../../../cli/server/server.js';
import { riglab, scratchFolder } from '../support/command.js';
import { ROOT } from '../support/fixtures.js';
import { eventually, useLab } from './driver.js';
import { SKIP_DRAWING } from './skip-drawing.js';

const scratch = scratchFolder();
const folder = join(scratch.path, 'pad');
cpSync(join(ROOT, 'examples', 'teardown'), folder, { recursive: true });
const content = { folder: join(ROOT, 'web-lab', 'generated'), files: [], sounds: [], writeProject };
const lab = useLab({
  start: () => serveLab({ ...content, projects: findProjects([folder]) }, 0),
  address: '#view=teardown&part=coin-cell',
  initScript: SKIP_DRAWING,
  expected: /status of 412/,
});
const full = test.runIf(process.env.RIGLAB_FULL);

const onDisk = (name = 'teardown.json') => JSON.parse(readFileSync(join(folder, name), 'utf8'));
const editOnDisk = (fields) => writeFileSync(join(folder, 'teardown.json'), JSON.stringify({ ...onDisk(), ...fields }));
const source = (name) => [name, readFileSync(join(folder, 'sources', name))];
const panel = (name) => lab.page.getByRole('region', { name, exact: true });
const field = (name) => lab.page.getByLabel(name, { exact: true });
const status = () => lab.text('.teardown-status');
const fileNames = () => lab.texts('.teardown-file .name');
const warnsOfLoss = () => lab.page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

async function press(...keys) {
  await lab.press(...keys);
  await lab.loaded();
}
async function type(name, text) {
  await field(name).fill(text);
  await press('Enter');
}
async function save() {
  await press('Control+s');
  await eventually(() => lab.text('.teardown-saved')).toBe('Saved');
  await lab.loaded();
}

test('labels a part from the keyboard, undoes and redoes, and saves', async () => {
  await lab.button('Add label').waitFor();
  expect(await warnsOfLoss()).toBe(false);
  await press('l');
  await lab.page.keyboard.type('<b>Battery</b>');
  await press('Enter');
  const name = field('Name of label coin-cell');
  await press('Control+z');
  expect(await name.inputValue()).toBe('Coin cell');
  await press('Control+Shift+z');
  expect([await name.inputValue(), await warnsOfLoss()]).toEqual(['<b>Battery</b>', true]);
  expect(JSON.stringify(onDisk())).not.toContain('Battery');
  await save();
  expect(onDisk().labels.find(({ part }) => part === 'coin-cell').name).toBe('<b>Battery</b>');
  expect(await warnsOfLoss()).toBe(false);
});

test('lists a text that leaves the frame, and letters with no font', async () => {
  await type('Name of label coin-cell', `${'Very wide '.repeat(8)}\u{10FB0}`);
  await eventually(() => panel('Facts').textContent()).toMatch(/OUT_OF_FRAME the label "coin-cell".*NO_FONT/);
});

test('never overwrites a change on disk without asking, and then keeps it', async () => {
  editOnDisk({ title: 'Theirs' });
  await eventually(status).toContain('has changed on disk');
  await press('Control+s');
  expect(onDisk().title).toBe('Theirs');
  await lab.button('Save mine over it').click();
  await eventually(() => onDisk().title).toBe('Tally');
  expect(onDisk('teardown.previous.json').title).toBe('Theirs');
});

full('loads a change on disk in place of edits, which undo brings back', async () => {
  await type('Name of label coin-cell', 'Cell');
  editOnDisk({ title: 'Theirs' });
  await lab.button('Load it from disk').click();
  await eventually(() => field('Text of caption title').inputValue()).toBe('Theirs');
  await press('Control+z');
  expect(await field('Name of label coin-cell').inputValue()).toBe('Cell');
  await save();
});

full('plans again around an edit on disk', async () => {
  editOnDisk({ title: 'By hand' });
  await eventually(() => field('Text of caption title').inputValue()).toBe('By hand');
  expect(await warnsOfLoss()).toBe(false);
});

full(
  'moves parts and layers, turns a file, and changes finishes and captions, as the command then keeps them',
  async () => {
    const { layers, labels } = onDisk();
    const row = (name) => panel('Parts').locator('.row', { hasText: name });
    await row('Screw').click();
    await field('Finish').selectOption('glass');
    await press('Shift+ArrowUp');
    await row('Rubber foot').dragTo(row('Steel base'));
    await lab.loaded();
    await lab.button('Move Layer 1 up').click();
    await lab.button('Turn tally.kicad_pcb').click();
    await lab.button(`Remove label ${labels[0].id}`).click();
    await lab.button('Remove caption parts').click();
    await lab.button('Add caption').click();
    await lab.loaded();
    await lab.page.keyboard.type('Six keys');
    await save();

    const saved = onDisk();
    const layerWith = (part) => saved.layers.findIndex(({ parts }) => parts.includes(part));
    expect([saved.layers.length, layerWith('rubber-foot-4'), layerWith('steel-base')]).toEqual([
      layers.length - 2,
      1,
      1,
    ]);
    expect([layerWith('screw-3'), saved.materials['screw-3'].finish]).toEqual([layerWith('keycap'), 'glass']);
    expect(saved.sources.find(({ kind }) => kind === 'board').turn).toEqual([0, 90, 0]);
    expect(saved.labels.map(({ id }) => id)).not.toContain(labels[0].id);
    expect(saved.captions.map(({ text }) => text)).toContain('Six keys');
    expect(saved.captions.map(({ id }) => id)).not.toContain('parts');
    await riglab(['teardown', folder]);
    expect(onDisk()).toEqual(saved);
  },
);

full('refuses a wrong value, and shows the right one again', async () => {
  const before = await field('End of caption title').inputValue();
  await type('End of caption title', '0');
  expect(await status()).toMatch(/captions\[\d\].to must be after/);
  expect(await field('End of caption title').inputValue()).toBe(before);
});

full('takes files one drop at a time, and its download opens again', async () => {
  await type('Title', 'Unsaved');
  await panel('Project').getByRole('combobox').first().selectOption('Tally (example)');
  await eventually(() => lab.text('.toasts')).toContain('pad is not saved');
  await lab.drop(source('tally-bom.csv'));
  await eventually(status).toContain('Keeping tally-bom.csv');
  await lab.drop(source('tally.kicad_pcb'));
  await eventually(fileNames).toEqual(['tally-bom.csv', 'tally.kicad_pcb']);
  await lab.drop(['README.txt', 'Print in PLA.']);
  await eventually(status).toContain('README.txt was passed over');
  await lab.drop(source('tally.step'));
  await eventually(status).toContain('Added tally.step');
  await type('Title', 'My pad');

  const [download] = await Promise.all([lab.page.waitForEvent('download'), lab.button('Download').click()]);
  const path = join(scratch.path, download.suggestedFilename());
  await download.saveAs(path);
  expect((await riglab(['teardown', path])).stdout).toMatch(/^My pad: 46 parts/);
  await panel('Project').getByRole('combobox').first().selectOption('pad (not saved)');
  await eventually(() => field('Title').inputValue()).toBe('Unsaved');
  await lab.dropPath(path, 440, 150);
  await eventually(() => field('Title').inputValue()).toBe('My pad');
});

full("takes a product's folder, and after a reload says that it is gone", async () => {
  scratch.write('board/README.txt', 'Print in PLA.');
  scratch.write('board/pcb/main.kicad_pcb', source('tally.kicad_pcb')[1]);
  await lab.dropPath(join(scratch.path, 'board'), 440, 150);
  await eventually(status).toContain('board/README.txt was passed over');
  expect(await fileNames()).toEqual(['main.kicad_pcb']);
  await eventually(() => lab.page.url()).toContain('local=Tally');
  const asked = lab.page.waitForEvent('dialog').then((dialog) => dialog.accept().then(() => dialog.type()));
  await lab.page.reload();
  expect(await asked).toBe('beforeunload');
  await eventually(status).toContain('Tally is not open');
  expect(await fileNames()).toEqual([]);
});
