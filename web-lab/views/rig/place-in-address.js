// Keeps the example, clip, time and selection in the URL, and follows the URL when it changes.
import { addressWriter, readAddress } from '../../ui/address.js';

/**
 * Opens what the address names, or else the first file.
 * @param {import('./loader.js').Loader} loader
 * @param {import('../../bench/bench.js').Bench} bench
 * @param {(text: string) => void} warn
 */
export function followAddress(loader, bench, warn) {
  function follow() {
    const address = readAddress();
    const { entries, onStage, loading } = loader.state;
    const asked = address.example ?? address.file;
    const named = entries.find(({ kind, name }) => kind !== 'local' && address[kind] === name);
    if (asked !== undefined && !named) warn(`There is no rig called "${asked}" here`);
    const entry = named ?? onStage ?? entries[0];
    if (entry === onStage && !loading) loader.goTo(address);
    else if (entry) loader.open(entry, named || asked === undefined ? address : {});
  }

  const write = addressWriter(() => {
    const { onStage, loading } = loader.state;
    const { clip, time, playing, selected } = bench.state;
    if (!onStage || loading) return null;
    // A file from the user's disk cannot be linked to.
    if (onStage.kind === 'local') return {};
    const t = playing ? null : String(Number(time.toFixed(9)));
    return { [onStage.kind]: onStage.name, clip: clip?.name, t, part: selected?.name };
  });
  bench.watch(['clip', 'playing', 'selected'], write);
  bench.watch(['time'], ({ playing }) => playing || write());
  loader.watch(['onStage', 'loading'], write);
  addEventListener('hashchange', follow);
  follow();
}
