// Words the faults that a film's frames show, for the command and for the lab's panel.

/** @typedef {{ time: number, unfit: string[], missing: string[], black?: boolean, path?: string }} Frame */

/** One notice for each thing at fault, however many frames show it. @param {Frame[]} frames */
export function faultsOf(frames) {
  /** @param {(frame: Frame) => boolean | undefined} shows */
  const when = (shows) => {
    const found = frames.filter(shows);
    return `in ${found.length} of ${frames.length} frames, first at ${found[0].time.toFixed(2)} s`;
  };
  const faults = [...new Set(frames.flatMap(({ unfit }) => unfit))].map((text) => ({
    code: 'OUT_OF_FRAME',
    message: `the ${text} does not fit in the picture ${when(({ unfit }) => unfit.includes(text))}`,
  }));
  const letters = [...new Set(frames.flatMap(({ missing }) => missing))].slice(0, 12).join('');
  if (letters) {
    const message = `no installed font has "${letters}"; install one, such as Noto Sans CJK, or reword the texts`;
    faults.push({ code: 'NO_FONT', message });
  }
  const black = frames.find((frame) => frame.black);
  if (black)
    faults.push({
      code: 'BLACK_TILE',
      message: `there is a black tile ${when((frame) => frame.black)}: ${black.path}`,
    });
  return faults;
}
