import { el } from './ui/dom.js';
import { startLab } from './views/lab.js';

startLab(document.body).catch((error) => {
  document.body.replaceChildren(el('p.fatal', { role: 'alert' }, `The lab could not start: ${error.message}`));
});
