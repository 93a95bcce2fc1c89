// Writes what the lab saves into a project's folder or zip, by the rules that `riglab teardown` writes by.
import { updateArchive } from '../../js/tools/teardown/archive.js';
import { DOCUMENT } from '../../js/tools/teardown/library.js';
import { isZipped } from '../../js/tools/teardown/locate.js';
import { readArchiveAt } from '../../js/tools/teardown/zip-file.js';
import { writeInPlace } from '../lib/write-file.js';
import { openProject } from '../teardown/project-writer.js';

/** @type {import('../server/save.js').WriteProject} */
export async function writeProject(path, changed, isExpected) {
  if (isZipped(path)) {
    const { bytes, files } = readArchiveAt(path);
    if (!isExpected(files.get(DOCUMENT))) return false;
    await writeInPlace(path, bytes, updateArchive(bytes, changed));
    return true;
  }
  const project = openProject(path);
  if (!isExpected(await project.read(DOCUMENT))) return false;
  await project.write(changed);
  return true;
}
