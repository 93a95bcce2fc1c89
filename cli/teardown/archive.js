// `riglab teardown X.zip`: the project is read from the zip, and written to a folder.
import { basename } from 'node:path';
import { printable } from '../../js/tools/printable.js';
import { DOCUMENT } from '../../js/tools/teardown/library.js';
import { readerOf, sameBytes } from '../../js/tools/teardown/project-files.js';
import { readArchiveAt } from '../../js/tools/teardown/zip-file.js';
import { openProject } from './project-writer.js';

/** @type {(zip: string, folder: string) => ReturnType<typeof openProject>} */
export function openArchive(zip, folder) {
  const { files, notes } = readArchiveAt(zip);
  for (const note of notes) console.error(printable(`note: ${note}`));
  const project = openProject(folder);
  return {
    read: readerOf(files),
    async write(made) {
      const there = await project.read(DOCUMENT);
      if (there && ![files, made].some((version) => sameBytes(there, version.get(DOCUMENT))))
        throw new Error(
          `${folder} holds a project that differs from ${basename(zip)}, and is left as it is; ` +
            `name a new folder with -o, or go on with that project: riglab teardown ${folder}`,
        );
      await project.write(new Map([...files, ...made]));
    },
  };
}
