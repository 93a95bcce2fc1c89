// Keeps the view, the example and the place within the view in the URL, and follows the URL when it changes.
import { addressWriter, readAddress } from '../ui/address.js';
import { toast } from '../ui/toast.js';

/**
 * Opens what the address names, or else the first file.
 * @param {object} lab
 * @param {import('../ui/store.js').Store<{ view: import('./lab.js').ViewName }>} lab.views
 * @param {import('./rig/loader.js').Loader} lab.loader
 * @param {import('../bench/bench.js').Bench} lab.bench
 * @param {import('./fleet/field.js').Field} lab.field
 */
export function followAddress({ views, loader, bench, field }) {
  function follow() {
    const address = readAddress();
    const inFleet = address.view === 'fleet';
    if (inFleet) field.setCount(Number.parseFloat(address.count ?? ''));
    views.set({ view: inFleet ? 'fleet' : 'rig' });

    const { entries, onStage, loading } = loader.state;
    const asked = address.example ?? address.file;
    const named = entries.find(({ kind, name }) => kind !== 'local' && address[kind] === name);
    if (asked !== undefined && !named) toast(`There is no rig called "${asked}" here`);
    const entry = named ?? onStage ?? entries[0];
    if (entry && (entry !== onStage || loading)) loader.open(entry, named || asked === undefined ? address : {});
    else if (!inFleet) loader.goTo(address);
  }

  const write = addressWriter(() => {
    const { onStage, loading } = loader.state;
    const { clip, time, playing, selected } = bench.state;
    if (!onStage || loading) return null;
    // A file from the user's disk cannot be linked to.
    const file = onStage.kind === 'local' ? null : { [onStage.kind]: onStage.name };
    if (views.state.view === 'fleet') return { view: 'fleet', ...file, count: String(field.state.count) };
    const t = playing ? null : String(Number(time.toFixed(9)));
    return file ? { ...file, clip: clip?.name, t, part: selected?.name } : {};
  });
  views.watch(['view'], write);
  field.watch(['count'], write);
  bench.watch(['clip', 'playing', 'selected'], write);
  bench.watch(['time'], ({ playing }) => playing || write());
  loader.watch(['onStage', 'loading'], write);
  addEventListener('hashchange', follow);
  follow();
}
