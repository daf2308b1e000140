/** Stands in for WebSocket, which Node 20 lacks, so that a test can be the editor. */
export class MockSocket {
  static OPEN = 1;
  static made = [];
  readyState = 0;
  bufferedAmount = 0;
  sent = [];

  constructor(address) {
    this.address = address;
    MockSocket.made.push(this);
  }

  send(message) {
    this.sent.push(Buffer.from(message).toString('latin1'));
  }

  close() {
    this.readyState = 3;
  }

  accept() {
    this.readyState = MockSocket.OPEN;
    this.onopen();
    return this;
  }

  say(text) {
    this.onmessage({ data: new TextEncoder().encode(text).buffer });
  }
}
