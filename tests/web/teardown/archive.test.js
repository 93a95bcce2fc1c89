// Zipped projects, and the lab server's route for saving a project.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { writeProject } from '../../../cli/lab/save-project.js';
import { findProjects } from '../../../cli/server/projects.js';
import { serveLab } from '../../../cli/server/server.js';
import { readArchive, unzip, zip } from '../../../js/tools/teardown/archive.js';
import { riglab, scratchFolder } from '../support/command.js';
import { EXAMPLE, encode } from './support.js';

const scratch = scratchFolder();
const zipOf = (entries) => zip(new Map(Object.entries(entries).map(([name, text]) => [name, Buffer.from(text)])));
const example = (prefix = '') =>
  Object.fromEntries(
    readdirSync(EXAMPLE, { recursive: true })
      .filter((name) => /\.(json|step|mesh|csv|kicad_pcb)$/.test(name))
      .map((name) => [prefix + name, readFileSync(join(EXAMPLE, name))]),
  );
const stored = readFileSync(join(EXAMPLE, 'teardown.json'), 'utf8');
const retitled = stored.replace('"title": "Tally"', '"title": "Mine"');

describe('a zip', () => {
  test('gives only the files of its project, from whichever folder holds that', () => {
    const names = ['pad/teardown.json', 'pad\\sources\\é.csv', '__MACOSX/pad/._teardown.json', 'pad/.DS_Store'];
    const strays = ['pad/sources/../../up.csv', '/top.csv', 'pad/film.mp4'];
    const { files, notes } = readArchive(
      'a.zip',
      zipOf(Object.fromEntries([...names, ...strays].map((n) => [n, 'x']))),
    );
    expect([...files.keys()]).toEqual(['teardown.json', 'sources/é.csv']);
    expect(notes).toEqual([expect.stringContaining(strays.join(', '))]);
  });

  test('is refused with the cause', () => {
    const read = (bytes) => () => readArchive('a.zip', bytes);
    const sound = zipOf({ 'teardown.json': '{}' });
    expect(read(encode('not a zip'))).toThrow('a.zip: it is not a zip, or is damaged');
    expect(read(sound.subarray(0, -9))).toThrow('damaged');
    expect(read(zipOf({ 'case.step': 'x' }))).toThrow('holds no teardown.json');
    expect(read(zipOf({ 'a/teardown.json': 'x', 'b/teardown.json': 'x' }))).toThrow('2 projects (a/, b/)');
    expect(read(zipOf({ 'teardown.json': 'x', './teardown.json': 'y' }))).toThrow('twice');
    const huge = Buffer.from(zip(new Map([['teardown.json', new Uint8Array(600_000)]]), 0));
    huge.writeUInt32LE(513 * 2 ** 20, huge.lastIndexOf('PK\x01\x02') + 24);
    expect(read(huge)).toThrow('limit of 512 MB');
  });

  test('is unpacked by the command, which leaves a different project alone', async () => {
    const run = (...args) => riglab(args, { cwd: scratch.path });
    scratch.write('my pad.zip', zipOf({ ...example(), 'teardown.json': retitled }));
    expect(await run('teardown', 'my pad.zip')).toMatchObject({ code: 0, stdout: expect.stringContaining('Mine: ') });
    expect(existsSync(join(scratch.path, 'my pad', 'sources', 'tally.step'))).toBe(true);
    if (!process.env.RIGLAB_FULL) return;
    expect((await run('teardown', 'my pad.zip')).code).toBe(0);
    const document = scratch.write('my pad/teardown.json', stored);
    expect(await run('teardown', 'my pad.zip')).toMatchObject({ code: 2, stderr: expect.stringContaining('differs') });
    expect(readFileSync(document, 'utf8')).toBe(stored);
    expect((await run('export', 'my pad.zip', '-o', 'pad.glb')).code).toBe(0);
    expect(await run('lab', 'gone.zip')).toMatchObject({ code: 2, stderr: expect.stringContaining('no such file') });
  });
});

describe('saving a project', () => {
  async function serve(path) {
    const lab = await serveLab(
      { folder: EXAMPLE, files: [], sounds: [], projects: findProjects([path]), writeProject },
      0,
    );
    onTestFinished(lab.close);
    const url = lab.url + (await (await fetch(`${lab.url}session.json`)).json()).projects[0].url;
    async function put(entries, { over = stored, origin = new URL(url).origin } = {}) {
      const headers = { origin, 'if-match': `"${createHash('sha256').update(over).digest('hex')}"` };
      const body = zipOf({ 'teardown.json': retitled, 'generated.json': stored, ...entries });
      const response = await fetch(url, { method: 'PUT', headers, body });
      return `${response.status} ${await response.text()}`;
    }
    return { put, get: async (name) => (await fetch(`${url}/${name}`)).text() };
  }

  test('writes a folder, unless the page, the files or what is on disk are not as they should be', async () => {
    const folder = join(scratch.path, 'served');
    cpSync(EXAMPLE, folder, { recursive: true });
    const { put, get } = await serve(folder);
    expect(await put({}, { origin: 'http://lab.test' })).toMatch(/^403/);
    expect(await put({ 'make/case.js': 'x' })).toBe('400 make/case.js is no part of a project');
    expect(await put({ 'teardown.json': '{' })).toMatch(/^400 teardown.json/);
    expect(await put({ 'sources/new.csv': 'x' }, { over: retitled })).toMatch(/^412/);
    expect([await get('teardown.json'), await get('sources/new.csv')]).toEqual([stored, 'Not found.']);
    expect(await put({ 'sources/new.csv': 'x' })).toBe('200 Saved.');
    expect([await get('teardown.json'), await get('sources/new.csv')]).toEqual([retitled, 'x']);
  });

  test('writes a zip, and keeps whatever else is in it', async () => {
    const path = scratch.write('served.zip', zipOf({ ...example('pad/'), 'notes.md': 'mine' }));
    const { put, get } = await serve(path);
    expect(JSON.parse(await get('files.json'))).toContain('sources/tally.step');
    expect([await put(), await put()]).toEqual(['200 Saved.', expect.stringMatching(/^412/)]);
    expect(await get('teardown.json')).toBe(retitled);
    expect(unzip(readFileSync(path)).get('notes.md')).toEqual(encode('mine'));
  });
});
