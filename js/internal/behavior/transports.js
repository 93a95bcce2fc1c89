// Two ways to reach a room's other peers. Any object with `send` and `subscribe` serves as well.

/** @import { Listener, Transport } from './types.js' */
/** @typedef {Transport & { close(): void }} Link */

const RETRY_MS = { first: 250, most: 8000 };
const OPEN = 1;

/** @param {() => boolean} isConnected */
function createListeners(isConnected) {
  /** @type {Set<Listener>} */
  const listeners = new Set();
  return {
    listeners,
    /** @param {Listener} listener */
    subscribe(listener) {
      listeners.add(listener);
      if (isConnected()) listener.onConnect?.();
      return () => void listeners.delete(listener);
    },
  };
}

/** @type {(caller: string, room: unknown) => void} */
function checkRoom(caller, room) {
  if (!isRoomName(room)) throw new TypeError(`${caller}: the room must be a name of 1 to 64 characters`);
}

/**
 * @param {unknown} room
 * @returns {room is string}
 */
export const isRoomName = (room) => typeof room === 'string' && room.length > 0 && room.length <= 64;

/**
 * Reaches the same site's other tabs and workers in this browser.
 * @param {string} room
 * @returns {Link}
 */
export function broadcastTransport(room) {
  checkRoom('broadcastTransport', room);
  const channel = new BroadcastChannel(`riglab:${room}`);
  let open = true;
  const { listeners, subscribe } = createListeners(() => open);
  channel.onmessage = ({ data }) => {
    for (const listener of listeners) listener.onMessage(data);
  };
  return {
    subscribe,
    send: (message) => void (open && channel.postMessage(message)),
    close() {
      open = false;
      channel.close();
    },
  };
}

/**
 * Reaches a relay, and reconnects until it is closed. What is sent meanwhile is dropped: peers compare notes later.
 * @param {string | URL} url ws:, wss:, http: or https:; in a page it may be relative
 * @param {string} room
 * @param {{ WebSocket?: any }} [options] for Node before 22, the class from `ws`
 * @returns {Link}
 */
export function webSocketTransport(url, room, { WebSocket = globalThis.WebSocket } = {}) {
  checkRoom('webSocketTransport', room);
  if (!WebSocket) throw new TypeError("webSocketTransport: there is no WebSocket here; pass { WebSocket } from 'ws'");
  const address = new URL(url, globalThis.location?.href);
  address.protocol = address.protocol.replace('http', 'ws');
  address.searchParams.set('room', room);
  address.hash = '';

  /** @type {globalThis.WebSocket} */
  let socket;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let retry;
  let wait = RETRY_MS.first;
  const { listeners, subscribe } = createListeners(() => socket.readyState === OPEN);

  function connect() {
    socket = new WebSocket(address.href);
    let openedAt = Infinity;
    socket.onopen = () => {
      openedAt = performance.now();
      for (const listener of listeners) listener.onConnect?.();
    };
    socket.onmessage = ({ data }) => {
      let message;
      try {
        message = JSON.parse(data);
      } catch {
        return;
      }
      for (const listener of listeners) listener.onMessage(message);
    };
    // A close always follows.
    socket.onerror = () => {};
    socket.onclose = () => {
      // A relay that accepts and then drops at once is not hurried back to.
      if (performance.now() - openedAt > RETRY_MS.most) wait = RETRY_MS.first;
      // At random, so that a room does not return all at once.
      retry = setTimeout(connect, wait * (0.5 + Math.random()));
      wait = Math.min(2 * wait, RETRY_MS.most);
      if (openedAt < Infinity) for (const listener of listeners) listener.onDisconnect?.();
    };
  }
  connect();

  return {
    subscribe,
    send: (message) => void (socket.readyState === OPEN && socket.send(JSON.stringify(message))),
    close() {
      clearTimeout(retry);
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
