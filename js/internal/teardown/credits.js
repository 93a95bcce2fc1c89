// Licence and credit, only ever as something states them: a flag, the file's own header, or a licence file beside it.
import { decodeAnySize } from '../rig-file/text.js';
import { authorsIn } from './cad-text.js';

export const LICENCE_FILE = /^(licen[cs]e|copying)([-_.][\w.-]*)?$|\.licen[cs]e$/i;

/** @type {[RegExp, string][]} Each licence by its own title or opening words. */
const TITLES = [
  [/SPDX-License-Identifier: ([\w.+-]+(?: (?:OR|AND|WITH) [\w.+-]+)*)/, '$1'],
  [/Apache License,? Version 2\.0/i, 'Apache-2.0'],
  [
    /\bMIT License\b|Permission is hereby granted, free of charge, to any person obtaining a copy of this software/i,
    'MIT',
  ],
  [/CERN Open Hardware Licence Version 2 - (P|W|S)/, 'CERN-OHL-$1-2.0'],
  [/CC0 1\.0 Universal/, 'CC0-1.0'],
  [/Attribution-ShareAlike (\d\.\d)/, 'CC-BY-SA-$1'],
  [/Attribution (\d\.\d) International/, 'CC-BY-$1'],
  [/GNU GENERAL PUBLIC LICENSE Version (\d)/, 'GPL-$1.0'],
  [/BSD (\d)-Clause License/, 'BSD-$1-Clause'],
];

/** @param {string} text */
function licenceIn(text) {
  // Further down, one licence often mentions another.
  const opening = text.replace(/\s+/g, ' ').slice(0, 600);
  for (const [title, name] of TITLES) {
    const found = title.exec(opening);
    if (found) return found[0].replace(title, name);
  }
  return null;
}

/** @param {string} text */
function copyrightIn(text) {
  const notice = /^[\s/*#]*(?:SPDX-FileCopyrightText: *(.+)|(Copyright (?:\(c\) |© )?\d{4}.*))/im.exec(
    text.slice(0, 600),
  );
  const line = (notice?.[1] ?? notice?.[2])?.replace(/\s*\*\/.*/, '').trim();
  // The GPL opens with the copyright of its own text.
  return line && !line.includes('Free Software Foundation') ? line : null;
}

/**
 * @param {import('./sources.js').Loaded} source
 * @param {import('./types.js').InputFile[]} licenceFiles those that cover it
 * @returns {{ licence: string | null, credit: string | null, statedIn: string }}
 */
export function creditsOf({ format, head, boards }, licenceFiles) {
  const cad = format === 'step' || format === 'iges';
  const header = format === 'iges' ? head.replace(/S[ \d]{7}$/gm, '') : cad ? head : '';
  const nearby = licenceFiles.map(({ name, bytes }) => ({ name, text: decodeAnySize(bytes) }));
  const stated = nearby.map(({ name, text }) => licenceIn(text) ?? `see ${name}`);
  const authors = cad ? authorsIn(format, head) : [boards?.titleBlock.company ?? ''];
  const credits = [copyrightIn(header), authors.join(', '), ...nearby.map(({ text }) => copyrightIn(text))];
  return {
    licence: licenceIn(header) ?? ([...new Set(stated)].join('; ') || null),
    statedIn: licenceIn(header)
      ? 'its header'
      : `${nearby.map(({ name }) => name).join(', ') || 'a licence file'}, found with it`,
    credit: credits.find(Boolean) ?? null,
  };
}
