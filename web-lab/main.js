import { el } from './ui/dom.js';
import { startRigView } from './views/rig/rig-view.js';

startRigView(document.body).catch((error) => {
  document.body.replaceChildren(el('p.fatal', { role: 'alert' }, `The lab could not start: ${error.message}`));
});
