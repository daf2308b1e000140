const mouseButtons = ['MouseLeft', 'MouseMiddle', 'MouseRight'];

/** Collects the keyboard and the mouse between frames, under the names that the editor gives to controls. */
export class Controls {
  #held = new Set();
  /** @type {[string, boolean][]} */
  #changes = [];
  #mouseX = 0;
  #mouseY = 0;

  /** @param {HTMLCanvasElement} canvas A click on it captures the mouse. */
  constructor(canvas) {
    const isCaptured = () => document.pointerLockElement === canvas;
    /** @param {KeyboardEvent} event */
    const nameOf = (event) => event.code.replace(/^(Key|Digit|Arrow)|(?<=Shift|Control|Alt)(Left|Right)$/, '');

    addEventListener('keydown', (event) => this.#set(nameOf(event), true));
    addEventListener('keyup', (event) => this.#set(nameOf(event), false));
    addEventListener('mousedown', (event) => isCaptured() && this.#set(mouseButtons[event.button], true));
    addEventListener('mouseup', (event) => this.#set(mouseButtons[event.button], false));
    addEventListener('blur', () => this.#held.forEach((control) => this.#set(control, false)));
    addEventListener('mousemove', (event) => {
      if (!isCaptured()) return;
      this.#mouseX += event.movementX;
      this.#mouseY -= event.movementY;
    });
    canvas.addEventListener('click', () => isCaptured() || canvas.requestPointerLock());
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  }

  /** What has happened since the last call. The arrow keys stand in for a look stick. */
  take() {
    /** @type {(plus: string, minus: string) => number} */
    const axis = (plus, minus) => 0.6 * (Number(this.#held.has(plus)) - Number(this.#held.has(minus)));
    const look = {
      mouseX: this.#mouseX,
      mouseY: this.#mouseY,
      stickX: axis('Right', 'Left'),
      stickY: axis('Up', 'Down'),
    };
    this.#mouseX = this.#mouseY = 0;
    return { look, changes: this.#changes.splice(0) };
  }

  /**
   * @param {string | undefined} control
   * @param {boolean} down
   */
  #set(control, down) {
    if (!control || this.#held.has(control) === down) return;
    if (down) this.#held.add(control);
    else this.#held.delete(control);
    this.#changes.push([control, down]);
  }
}
