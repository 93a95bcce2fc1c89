import { startRelay } from 'riglab/relay.js';

/** The relay shares the page's own server, at /relay. */
const relay = {
  name: 'relay',
  async configureServer({ httpServer }) {
    const { close } = await startRelay({ server: httpServer });
    // Vite has ended every connection by then.
    httpServer.once('close', close);
  },
};

export default { plugins: [relay], server: { host: '127.0.0.1' } };
