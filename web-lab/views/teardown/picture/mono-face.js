// JetBrains Mono (SIL OFL 1.1), from Fontsource. Greek has the Ω and μ of components' values.
// @ts-nocheck tsc does not know imports of bytes
import cyrillic from '@fontsource/jetbrains-mono/files/jetbrains-mono-cyrillic-400-normal.woff2' with { type: 'bytes' };
import greek from '@fontsource/jetbrains-mono/files/jetbrains-mono-greek-400-normal.woff2' with { type: 'bytes' };
import latin from '@fontsource/jetbrains-mono/files/jetbrains-mono-latin-400-normal.woff2' with { type: 'bytes' };
import accented from '@fontsource/jetbrains-mono/files/jetbrains-mono-latin-ext-400-normal.woff2' with {
  type: 'bytes',
};

/** @type {Uint8Array<ArrayBuffer>[]} */
export const MONO_SUBSETS = [cyrillic, greek, accented, latin];
