import { adoptBundle, type Bundle, handleOf } from './bundle.js';
import { JibarmError } from './error.js';
import { type Link, type LinkEnd, type LinkOptions, SocketLink } from './link.js';
import { type Host, withHost } from './native/callbacks.js';
import * as calls from './native/generated.js';
import { Handle } from './native/handle.js';
import { copyOut, exported } from './native/module.js';
import type {
  Blend,
  CameraEvent,
  CameraOptions,
  Collision,
  Color,
  DebugLine,
  Fact,
  Fade,
  Focus,
  ModifierCallbacks,
  ModifierOptions,
  NetworkReport,
  Occluder,
  Offset,
  Override,
  PlayerOptions,
  Quat,
  Share,
  Stage,
  Subject,
  Target,
  Vec3,
  View,
} from './types.js';

/** One frame's look input. Right and up are positive. */
export interface LookInput {
  /** Mouse counts. Up is the opposite of a DOM event's `movementY`. */
  mouseX?: number;
  mouseY?: number;
  /** From -1 to 1, before any dead zone. */
  stickX?: number;
  stickY?: number;
}

const withEye = (subject: Subject) => (subject?.eyeOffset ? { ...subject, hasEyeOffset: true } : subject);
const addressIf = (isWanted: unknown, callback: string) => (isWanted ? exported(`${callback}Address`)() : 0);

/** One player's camera. A call that fails throws a `JibarmError`. */
export class Camera {
  readonly #handle: Handle;
  #host: Host = { collision: null, modifiers: null };
  #link: SocketLink | undefined;

  constructor(bundle: Bundle, options?: CameraOptions);
  /** @internal */
  constructor(made: Handle);
  constructor(source: Bundle | Handle, options: CameraOptions = {}) {
    this.#handle =
      source instanceof Handle
        ? source
        : new Handle(
            calls.create(handleOf(source).value, { ...options, space: options.space ?? 'gltf' }),
            calls.destroy,
          );
  }

  /** Frees it now, rather than when it is collected. */
  dispose(): void {
    this.#link?.close();
    this.#handle.dispose();
  }

  #call<Values extends unknown[], Result>(
    call: (camera: number, ...values: Values) => Result,
    ...values: Values
  ): Result {
    return withHost(this.#host, () => call(this.#handle.value, ...values));
  }

  /**
   * A new camera that goes on exactly as this one would, with the same collision and modifier callbacks. It does not
   * record, and either may be disposed of first.
   */
  clone(): Camera {
    const clone = new Camera(new Handle(this.#call(calls.clone), calls.destroy));
    clone.#host = this.#host;
    return clone;
  }

  /**
   * Goes on exactly as `source` would: copy into a clone to save, and back to restore. This camera keeps its own space,
   * callbacks and recording.
   */
  copyFrom(source: Camera): void {
    if (!(source instanceof Camera)) throw new JibarmError('handle', 'the source is no Camera');
    this.#call(calls.copy, source.#handle.value);
  }

  /**
   * Any event of a take without its time, such as `{ shake: 'hit', scale: 2 }`, or its JSON. Whatever the camera's
   * space, it is in the units and axes of the files.
   */
  request(event: object | string): void {
    this.#call(calls.request, typeof event === 'string' ? event : JSON.stringify(event));
  }

  /** With the option `waitForPlayer`: this now exists. Any order will do. */
  supply(fact: Fact): void {
    this.#call(calls.supply, fact);
  }

  /** The modes run once both are `ready`. */
  get stages(): { coordinator: Stage; player: Stage } {
    return this.#call(calls.getStages);
  }

  /** Goes on with another export. What is playing carries over by name, and the view eases to the new settings. */
  setBundle(bundle: Bundle, easeTime = 0.3): void {
    this.#call(calls.setBundle, handleOf(bundle).value, easeTime);
  }

  /**
   * Lets the editor tune this camera and watch it, in place of any link before. It connects about once a second for as
   * long as it takes, so leave this call out of a release.
   */
  link(options: LinkOptions = {}): Link {
    const end: LinkEnd = {
      open: (name, code) => this.#call(calls.linkOpen, name, code),
      close: () => this.#call(calls.linkClose),
      receive: (message) => {
        const made = this.#call(calls.linkReceive, message, message.length);
        return made ? adoptBundle(made) : null;
      },
      nextMessage: () => {
        const { message, length } = this.#call(calls.linkNextMessage);
        return length > 0 ? copyOut(message, length) : null;
      },
    };
    this.#link?.close();
    return (this.#link = new SocketLink(end, options));
  }

  /** Whose zones, rails and placed cameras count: a level's id, "" for the project's own, or null for none. */
  setLevel(level: string | null): void {
    this.#call(calls.setLevel, level);
  }

  /** The viewport's width over its height. It starts at 16 / 9. */
  setAspect(aspect: number): void {
    this.#call(calls.setAspect, aspect);
  }

  /** The player's accessibility setting. It starts as the project's. */
  setReducedMotion(reduced: boolean): void {
    this.#call(calls.setReducedMotion, reduced);
  }

  get playerOptions(): Readonly<PlayerOptions> {
    return this.#call(calls.getPlayerOptions);
  }

  /** Those that are left out stay as they are. */
  setPlayerOptions(changes: Partial<PlayerOptions>): void {
    this.#call(calls.setPlayerOptions, { ...this.playerOptions, ...changes });
  }

  /** The game has added this to every position in its world. The view moves with it at once. */
  shiftOrigin(shift: Vec3): void {
    this.#call(calls.shiftOrigin, shift);
  }

  /** Null is an empty world. */
  setCollision(collision: Collision | null): void {
    this.#call(
      calls.setCollision,
      addressIf(collision, 'sweep'),
      addressIf(typeof collision?.overlap === 'function', 'overlap'),
      0,
    );
    this.#host = { ...this.#host, collision };
  }

  /** What runs the modifiers that `addModifier` adds. */
  setModifierCallbacks(modifiers: ModifierCallbacks | null): void {
    this.#call(calls.setModifierCallbacks, addressIf(modifiers, 'modifyView'), addressIf(modifiers, 'modifyLook'), 0);
    this.#host = { ...this.#host, modifiers };
  }

  /** Call this before each update. The first subject also turns the aim its way, unless the aim has been set. */
  setSubject(subject: Subject): void {
    this.#call(calls.setSubject, withEye(subject));
  }

  /** In place of `setSubject`, for a jump. The view arrives settled, or with `carry` keeps its lag. */
  teleport(subject: Subject, { carry = false } = {}): void {
    this.#call(calls.teleport, withEye(subject), carry);
  }

  /**
   * Where a point on the subject's body, such as a bone, is in the world at the next update. It then moves with the
   * subject until it is set again. A name that no mode follows is ignored.
   */
  setSocket(name: string, position: Vec3): void {
    this.#call(calls.setSocket, name, position);
  }

  /** The modes that follow it go back to the capsule. */
  clearSocket(name: string): void {
    this.#call(calls.clearSocket, name);
  }

  /** Until the next subject, the view stays where it is and still turns with the aim. */
  clearSubject(): void {
    this.#call(calls.clearSubject);
  }

  /** Turns the aim. In slow motion or a pause, `dt` may be the real time. */
  look({ mouseX = 0, mouseY = 0, stickX = 0, stickY = 0 }: LookInput, dt: number): void {
    this.#call(calls.look, mouseX, mouseY, stickX, stickY, dt);
  }

  /** Where the player aims, within the modes' limits and before their lag. It faces as a camera does. */
  get aim(): Quat {
    return this.#call(calls.getAim);
  }

  set aim(aim: Quat) {
    this.#call(calls.setAim, aim);
  }

  /**
   * Turns a movement stick (right and up are positive) and the held actions `forward`, `back`, `left` and `right` into
   * a level direction in the world, of length 0 to 1. Call it once a frame, also when the stick is at rest.
   */
  steer(stickX = 0, stickY = 0): Vec3 {
    return this.#call(calls.steer, stickX, stickY);
  }

  setAction(action: string, held: boolean): void {
    this.#call(calls.setAction, action, held);
  }

  isHeld(action: string): boolean {
    return this.#call(calls.getAction, action);
  }

  /** Presses or releases whichever action the project binds to this key or button, if any. */
  setControl(control: string, down: boolean): void {
    this.#call(calls.setControl, control, down);
  }

  /** Switches a set of bindings on or off. */
  setContext(context: string, active: boolean): void {
    this.#call(calls.setContext, context, active);
  }

  /** Makes `control` the action's only control in that context, and takes it from any other action there. */
  rebind(context: string, action: string, control: string): void {
    this.#call(calls.rebind, context, action, control);
  }

  /** A number, a flag, or the name of a choice's value. */
  setParameter(parameter: string, value: number | boolean | string): void {
    if (typeof value === 'string') this.#call(calls.setChoice, parameter, value);
    else this.#call(calls.setParameter, parameter, typeof value === 'boolean' ? Number(value) : value);
  }

  /** A flag gives 0 or 1, and a choice the index of its value. */
  parameter(parameter: string): number {
    return this.#call(calls.getParameter, parameter);
  }

  /** Counts a gameplay tag, such as "Status.Swimming", once more. */
  addTag(tag: string): void {
    this.#call(calls.addTag, tag);
  }

  removeTag(tag: string): void {
    this.#call(calls.removeTag, tag);
  }

  /** Asks for a mode, over all else. Each owner, such as "weapon", has one; the latest wins. */
  setOverride(owner: string, mode: string): void {
    this.#call(calls.setOverride, owner, mode);
  }

  clearOverride(owner: string): void {
    this.#call(calls.clearOverride, owner);
  }

  /** From the oldest to the winner. */
  get overrides(): Override[] {
    return this.#call(calls.getOverrides);
  }

  /** While the mode stack is off, the player's view holds still. It comes back settled. */
  setStackEnabled(enabled: boolean): void {
    this.#call(calls.setStackEnabled, enabled);
  }

  /** With an `origin`, the shake falls off with distance. */
  playShake(shake: string, { scale = 1, origin }: { scale?: number; origin?: Vec3 } = {}): void {
    this.#call(calls.playShake, shake, scale, origin);
  }

  stopShake(shake: string, { atOnce = false } = {}): void {
    this.#call(calls.stopShake, shake, atOnce);
  }

  startModifier(modifier: string): void {
    this.#call(calls.startModifier, modifier);
  }

  stopModifier(modifier: string, { atOnce = false } = {}): void {
    this.#call(calls.stopModifier, modifier, atOnce);
  }

  /** Adds one of up to 8 modifiers of the game's own, or replaces the one with that name. */
  addModifier(name: string, options?: ModifierOptions): void {
    this.#call(calls.addModifier, name, options);
  }

  removeModifier(name: string): void {
    this.#call(calls.removeModifier, name);
  }

  /** Moves and turns the player's view in its own frame, until the next offset. Null removes it. */
  setOffset(offset: Offset | null): void {
    this.#call(calls.setOffset, offset);
  }

  /** For the next update only; calls add up. The degrees are those of an offset. */
  addFovOffset(fov: number): void {
    this.#call(calls.addFovOffset, fov);
  }

  /** Forces the field of view, given at the present aspect. Null lets go. */
  lockFov(fov: number | null): void {
    this.#call(calls.lockFov, fov ?? 0);
  }

  /** Adds something to lock on to or to frame, or changes the one with the same object. */
  setFocus(focus: Focus): void {
    this.#call(calls.setFocus, focus);
  }

  /** It fades out of the group where it last was. */
  removeFocus(object: number): void {
    this.#call(calls.removeFocus, object);
  }

  /** The object of the focus that is locked on to. The project's actions may change it too. */
  get lock(): number | null {
    return this.#call(calls.getLock) || null;
  }

  set lock(object: number | null) {
    this.#call(calls.setLock, object ?? 0);
  }

  /** Creates or moves one of up to 15 targets. With a `mode` it is a subject that the mode films; else a camera. */
  setTarget(name: string, target: Target, mode?: string): void {
    this.#call(calls.setTarget, name, target, mode);
  }

  /** If it is being looked through, the view falls back to the player. */
  removeTarget(name: string): void {
    this.#call(calls.removeTarget, name);
  }

  /** Blends the view to a target, or back to "player". Without a blend it cuts. */
  lookThrough(target: string, blend?: Blend): void {
    this.#call(calls.lookThrough, target, blend);
  }

  /** A menu or a photo mode takes the view: it is this target's, with no blend, shake or modifier. Null ends that. */
  setInterface(target: string | null): void {
    this.#call(calls.setInterface, target);
  }

  /** Collision keeps this target's body in sight in place of the subject's. Null ends that. */
  protect(target: string | null): void {
    this.#call(calls.protect, target);
  }

  /** Gives a role to a target or to "player", for the sequence that plays or else the next. */
  bindRole(role: string, target: string): void {
    this.#call(calls.bindRole, role, target);
  }

  /**
   * Plays a sequence over every other mode, after `bindRole` for each of `roles`. Any other role goes to the target
   * with its name, or to the player if the sequence says so.
   */
  playSequence(sequence: string, roles: Readonly<Record<string, string>> = {}): void {
    for (const [role, target] of Object.entries(roles)) this.bindRole(role, target);
    this.#call(calls.playSequence, sequence);
  }

  /** Goes on to the next shot, also from one that holds. */
  nextShot(): void {
    this.#call(calls.nextShot);
  }

  /** Ends the sequence. The cues that are left still come. */
  skipSequence(): void {
    this.#call(calls.skipSequence);
  }

  /** Breaks the sequence off, with no more cues, and removes its fade. */
  stopSequence(): void {
    this.#call(calls.stopSequence);
  }

  /** The sequence that plays, or "". */
  get sequence(): string {
    return this.#call(calls.getSequence);
  }

  /** The game draws fades and tints itself, from the view. */
  startFade(fade: Fade = {}): void {
    this.#call(calls.startFade, fade);
  }

  stopFade(): void {
    this.#call(calls.stopFade);
  }

  setColorScale(scale: Color, time = 0): void {
    this.#call(calls.setColorScale, scale, time);
  }

  /** Advances by `dt` seconds, which may be 0, and asks the collision. */
  update(dt: number): void {
    this.#call(calls.update, dt);
    this.#link?.send();
  }

  /** A new copy of the last update's result. */
  get view(): View {
    return this.#call(calls.getView);
  }

  /** The result of the update before, for motion vectors. */
  get previousView(): View {
    return this.#call(calls.getPreviousView);
  }

  /** The modes that make up the player's view, from the top down. */
  get stack(): Share[] {
    return this.#call(calls.getStack);
  }

  /** What is between the camera and the subject, for the game to fade. */
  get occluders(): Occluder[] {
    return this.#call(calls.getOccluders);
  }

  /** The mode on top of the stack, or "". */
  get mode(): string {
    return this.#call(calls.getMode);
  }

  /** How much of the view, from 0 to 1, comes from modes whose tag is within this one, such as "Camera.Aim". */
  tagShare(tag: string): number {
    return this.#call(calls.getTagShare, tag);
  }

  /** A named output of the modes, blended by share, or else of the graph. */
  output(output: string): number {
    return this.#call(calls.getOutput, output);
  }

  /** What happened in the last update, and between it and the one before. */
  get events(): CameraEvent[] {
    return this.#call(calls.getEvents);
  }

  /** The latest one, or null before the first. The project says when one is made. */
  get networkReport(): NetworkReport | null {
    try {
      return this.#call(calls.getNetworkReport);
    } catch (error) {
      if (error instanceof JibarmError && error.code === 'state') return null;
      throw error;
    }
  }

  /** The rotation of a report that any camera in the same level has made. */
  unpackRotation(packed: number): Quat {
    return this.#call(calls.unpackRotation, packed);
  }

  /** While this is on, each update leaves `debugLines` that show why the view is where it is. */
  setDebug(on: boolean): void {
    this.#call(calls.setDebug, on);
  }

  get debugLines(): DebugLine[] {
    return this.#call(calls.getDebugLines);
  }

  /** Records what the game does from here on, as a take with this id. The camera does not notice. */
  startRecording(id: string): void {
    this.#call(calls.startRecording, id);
  }

  /** The take as JSON, to save in the project's folder. */
  stopRecording(): string {
    return this.#call(calls.stopRecording);
  }

  /**
   * Always keeps the last `seconds` of play, up to 600; 0 stops.
   * @param callsPerSecond How many updates and changes to set room aside for. The default is 1,000.
   */
  keepRecent(seconds: number, callsPerSecond = 0): void {
    this.#call(calls.keepRecent, seconds, callsPerSecond);
  }

  /** Tries the collision around the subject, which should stand on a floor. Gives a line for each fault, or "". */
  checkCollision(): string {
    return this.#call(calls.checkCollision);
  }

  /** What has been kept, as the JSON of a take with this id. It goes on keeping. */
  recent(id: string): string {
    return this.#call(calls.getRecent, id);
  }
}
