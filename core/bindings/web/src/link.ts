import type { Bundle } from './bundle.js';
import { JibarmError } from './error.js';
import { linkPort } from './native/generated.js';

export interface LinkOptions {
  /** What the editor lists the camera as. The default is the page's title. */
  name?: string;
  /** The default is `ws://127.0.0.1:47474`. */
  address?: string;
  /** The editor's pairing code, for a page that is not on `localhost`. */
  code?: string;
  /** The camera has taken new settings. Their bundle is disposed of when the next comes, or the link is closed. */
  onBundle?(bundle: Bundle): void;
  /** Such as why the editor refused. It is called once however often that recurs. The default is `console.warn`. */
  onProblem?(problem: string): void;
}

/** A camera's live link to the editor. */
export interface Link {
  /** The camera plays the settings of an editor that is there now. */
  readonly isLinked: boolean;
  /** Ends it for good. The editor's last settings stay. */
  close(): void;
}

/** The runtime's end of a link. */
export interface LinkEnd {
  open(name: string, code?: string): void;
  close(): void;
  receive(message: Uint8Array): Bundle | null;
  nextMessage(): Uint8Array<ArrayBuffer> | null;
}

const retryMilliseconds = 1000;
const mostBacklog = 64 << 10;

/** Carries a camera's messages over a WebSocket, and connects again whenever that ends. */
export class SocketLink implements Link {
  readonly #end: LinkEnd;
  readonly #options: LinkOptions;
  #socket: WebSocket | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #bundle: Bundle | undefined;
  #isOpen = false;
  #isLinked = false;
  #toldProblem = '';

  constructor(end: LinkEnd, options: LinkOptions) {
    if (typeof WebSocket === 'undefined') throw new JibarmError('state', 'the link needs WebSocket, as in Node 22');
    for (const text of [options.name, options.code]) {
      if (typeof (text ?? '') !== 'string') throw new JibarmError('argument', `${String(text)} is not a string`);
    }
    this.#end = end;
    this.#options = options;
    this.#connect();
  }

  get isLinked(): boolean {
    return this.#isLinked;
  }

  close(): void {
    clearTimeout(this.#retry);
    this.#bundle?.dispose();
    this.#disconnect();
  }

  send(): void {
    const socket = this.#socket;
    while (this.#isOpen && socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < mostBacklog) {
      const message = this.#end.nextMessage();
      if (!message) return;
      socket.send(message);
    }
  }

  #connect(): void {
    const { address = `ws://127.0.0.1:${linkPort}`, name, code } = this.#options;
    const socket = (this.#socket = new WebSocket(address));
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      this.#end.open(name || (typeof document === 'object' && document.title) || 'Game', code);
      this.#isOpen = true;
      this.send();
    };
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onerror = socket.onclose = () => this.#tryLater();
  }

  #receive(data: unknown): void {
    let bundle;
    try {
      bundle = this.#end.receive(data instanceof ArrayBuffer ? new Uint8Array(data) : new Uint8Array());
    } catch (error) {
      this.#tryLater();
      if (!(error instanceof JibarmError)) throw error;
      const isNews = this.#toldProblem !== error.message;
      this.#toldProblem = error.message;
      if (isNews) (this.#options.onProblem ?? ((problem) => console.warn(`Jibarm: ${problem}`)))(error.message);
      return;
    }
    this.send();
    if (!bundle) return;
    this.#bundle?.dispose();
    this.#bundle = bundle;
    this.#isLinked = true;
    this.#toldProblem = '';
    this.#options.onBundle?.(bundle);
  }

  #tryLater(): void {
    this.#retry = setTimeout(() => this.#connect(), retryMilliseconds);
    this.#disconnect();
  }

  #disconnect(): void {
    const [socket, wasOpen] = [this.#socket, this.#isOpen];
    this.#socket = undefined;
    this.#isOpen = this.#isLinked = false;
    if (socket) socket.onopen = socket.onmessage = socket.onerror = socket.onclose = null;
    socket?.close();
    if (wasOpen) this.#end.close();
  }
}
