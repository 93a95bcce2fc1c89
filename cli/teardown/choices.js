// The flags that edit a project.
import { basename } from 'node:path';
import { COLOR, COMMIT, formatOf, MAX_SECONDS } from '../../js/tools/teardown/library.js';
import { publicUrl } from '../../js/tools/teardown/origin.js';
import { numberOption, UsageError } from '../lib/command.js';

/**
 * @param {{ title?: string, accent?: string, seconds?: string, board?: string[], licence?: string[],
 *   license?: string[], credit?: string[], url?: string[], commit?: string[] }} flags
 * @param {string[]} ids the project's files
 * @returns {import('../../js/tools/teardown/plan.js').Choices}
 */
export function choicesFrom(flags, ids) {
  const { title, accent, seconds, board = [], licence = [], license = [], credit = [], url = [], commit = [] } = flags;
  if (accent !== undefined && !COLOR.test(accent))
    throw new UsageError(`--accent must be a colour such as "#ff6b3d", not "${accent}"`);
  /** @type {Record<string, Record<string, string | number>>} */
  const sources = {};
  /** Values are TEXT, for every file in `all`, or FILE=TEXT, which wins. */
  /** @type {(flag: string, values: string[], all: string[], read: (text: string) => string | number) => void} */
  const spread = (flag, values, all, read) => {
    const parsed = values.map((value) => {
      const [, file, text] = /^(.+?)=(.*)$/s.exec(value) ?? [];
      return file && formatOf(file) ? { file: basename(file), text } : { text: value };
    });
    for (const { file, text } of parsed.sort((a, b) => Number(!!a.file) - Number(!!b.file))) {
      if (file && !all.includes(file))
        throw new UsageError(`--${flag} names ${file}, which is not one of ${all.join(', ') || 'the boards'}`);
      if (!file && flag === 'board' && all.length !== 1)
        throw new UsageError(
          all.length > 0 ? `say which file, as in --board ${all[0]}=${text}` : '--board needs a .kicad_pcb file',
        );
      for (const id of file ? [file] : all) sources[id] = { ...sources[id], [flag]: read(text) };
    }
  };
  spread(
    'board',
    board,
    ids.filter((id) => formatOf(id) === 'board'),
    (text) => {
      if (!/^[1-9]\d{0,3}$/.test(text)) throw new UsageError(`--board must be a whole number from 1, not "${text}"`);
      return Number(text);
    },
  );
  spread('licence', [...licence, ...license], ids, String);
  spread('credit', credit, ids, String);
  spread('url', url, ids, (text) => {
    const address = publicUrl(text);
    if (!address) throw new UsageError('--url must be an address such as https://example.org/product');
    return address;
  });
  spread('commit', commit, ids, (text) => {
    if (!COMMIT.test(text)) throw new UsageError(`--commit must be a git hash of 7 to 64 digits, not "${text}"`);
    return text;
  });
  return {
    title,
    accent,
    sources,
    seconds: seconds === undefined ? undefined : numberOption('seconds', seconds, 1, MAX_SECONDS),
  };
}
