// Takes a file from its text to the bench and the audit. A file that fails leaves the last good rig where it is.
import { explain } from '../../../js/internal/rig-file/error.js';
import { createSubject } from '../../bench/subject.js';
import { createAuditor } from '../../panels/contract/auditor.js';
import { reducedMotion } from '../../ui/dom.js';
import { createStore } from '../../ui/store.js';
import { buildRig, readSource } from './build-rig.js';

/** @import { Problem } from '../../panels/contract/problem-card.js' */
/**
 * @typedef {object} Entry a file that the lab can open
 * @property {'example' | 'file' | 'local'} kind `file` is served by the command; `local` was dropped, picked or pasted
 * @property {string} name
 * @property {string} title
 * @property {string | Blob} from a URL, or the file itself
 */
/** @typedef {{ clip?: string, t?: string, part?: string }} Place as the address gives it */
/** @typedef {ReturnType<typeof createLoader>} Loader */

/**
 * @param {object} lab
 * @param {import('../../bench/bench.js').Bench} lab.bench
 * @param {import('../../stage/stage.js').Stage} lab.stage
 * @param {import('../../ui/store.js').Store<import('../../panels/contract/contract-panel.js').Verdict>} lab.verdict
 * @param {(cue: import('../../../js/contract.js').Cue) => void} lab.playSound
 * @param {() => void} lab.goHome
 */
export function createLoader({ bench, stage, verdict, playSound, goHome }) {
  const audit = createAuditor();
  const store = createStore({
    entries: /** @type {Entry[]} */ ([]),
    onStage: /** @type {Entry | null} */ (null),
    /** Of the rig on the stage, for views that build more of it. */
    factory: /** @type {Function | null} */ (null),
    /** The last one asked for, which is not the one on the stage if it failed. */
    wanted: /** @type {Entry | null} */ (null),
    loading: false,
  });
  const { state } = store;
  let attempt = new AbortController();
  /** @type {(error: { reason: string, line: number | null }) => void} */
  let reportThrow = () => {};
  stage.watch(['drawError'], ({ drawError }) => drawError && reportThrow(explain('drawing the rig', drawError)));

  /** @param {Place} place */
  function goTo({ clip: clipName, t, part }) {
    const { subject } = bench.state;
    const clip = subject?.clips.find(({ name }) => name === clipName) ?? subject?.clips[0];
    bench.set({ selected: subject?.partNamed(part) ?? null });
    if (!clip) return;
    const time = Number.parseFloat(t ?? '');
    if (Number.isFinite(time)) bench.seek(time, clip);
    else if (reducedMotion.matches) bench.seek(clip.duration, clip);
    else bench.playClip(clip);
  }

  /** @type {(entry: Entry, source: string, built: Awaited<ReturnType<typeof buildRig>>, keep: boolean) => void} */
  function present(entry, source, { rig, factory }, keep) {
    verdict.set({ problems: [] });
    /** @type {typeof reportThrow} */
    const onThrow = ({ reason, line }) => {
      const problem = { title: `${entry.title} threw while running`, reason, line, source };
      verdict.set({ problems: [...verdict.state.problems, problem] });
    };
    const subject = createSubject(rig, onThrow);
    reportThrow = onThrow;
    verdict.set({ report: 'pending' });
    // Before the bench has it, so that the audit sees no trace of `fx` or of the part switches.
    audit(rig).then((report) => verdict.set({ report: { ...report, file: entry.title } }));
    bench.show(subject, { keep });
    store.set({ onStage: entry, factory });
  }

  /**
   * @param {Entry} entry
   * @param {Place | 'keep'} [place] `keep` leaves the camera, clip and time as they are
   */
  async function open(entry, place = {}) {
    attempt.abort();
    attempt = new AbortController();
    const { signal } = attempt;
    store.set({ wanted: entry, loading: true });
    let source = '';
    try {
      source = await readSource(entry.from);
      present(entry, source, await buildRig(source, { playSound, signal }), place === 'keep');
      if (place !== 'keep') {
        goHome();
        goTo(place);
      }
    } catch (/** @type {any} */ error) {
      if (signal.aborted) return;
      /** @type {Problem} */
      const problem = {
        title: `${entry.title} did not load`,
        reason: error?.reason ?? error?.message ?? String(error),
        line: error?.line ?? null,
        source,
        note: state.onStage
          ? `The last good rig, ${state.onStage.title}, is still on the stage. The lines below are about it.`
          : undefined,
      };
      verdict.set({ problems: [problem] });
    }
    store.set({ loading: false });
  }

  return {
    ...store,
    open,
    goTo,
    cancel() {
      attempt.abort();
      store.set({ wanted: state.onStage, loading: false });
    },
    /** @param {File[]} files the first is opened; each takes the place of an earlier one of its name */
    addFiles(files) {
      /** @type {Entry[]} */
      const added = files.map((file) => ({ kind: 'local', name: file.name, title: file.name, from: file }));
      const kept = state.entries.filter(
        ({ kind, name }) => kind !== 'local' || !files.some((file) => file.name === name),
      );
      store.set({ entries: [...kept, ...added] });
      open(added[0]);
    },
    /** @param {string} url of a served file that has just been saved */
    reload(url) {
      const entry = [state.wanted, state.loading ? null : state.onStage].find((each) => each?.from === url);
      if (entry) open(entry, entry === state.onStage ? 'keep' : {});
    },
  };
}
