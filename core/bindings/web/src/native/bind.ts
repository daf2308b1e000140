// Makes checked JavaScript functions of the C API's.
import { JibarmError } from '../error.js';
import type { ErrorCode } from '../types.js';
import * as enums from './enums.js';
import { allocate, type Argument, readList, type Stored, uint32 } from './marshal.js';
import { exported, temporary, textAt, withTemporaries } from './module.js';

type Arguments<Values extends unknown[]> = { [Index in keyof Values]: Argument<Values[Index]> };

/** The C types that each bound function passes. Tests compare them with the header. */
export const signatures = new Map<string, string[]>();

function check(status: number): void {
  if (status === 0) return;
  const why = textAt(exported('jibarm_last_error')()) || textAt(exported('jibarm_status_text')(status));
  throw new JibarmError(enums.status.names[status] as ErrorCode, why);
}

/** `finish` gets a function that makes the call, with the results' addresses after the arguments. */
function bind<Values extends unknown[], Result>(
  name: string,
  inputs: readonly Argument<unknown>[],
  outputs: string[],
  finish: (call: (...results: number[]) => void) => Result,
): (...values: Values) => Result {
  name = `jibarm_${name}`;
  signatures.set(name, [...inputs.map(({ c }) => c), ...outputs]);
  return (...values) =>
    withTemporaries(() => {
      const passed = inputs.map((input, i) => input.pass(values[i]));
      return finish((...results) => check(exported(name)(...passed, ...results)));
    });
}

export function command<Values extends unknown[]>(name: string, ...inputs: Arguments<Values>) {
  return bind<Values, void>(name, inputs, [], (call) => call());
}

export function query<Result, Values extends unknown[]>(
  name: string,
  result: Stored<Result>,
  ...inputs: Arguments<Values>
) {
  return bind<Values, Result>(name, inputs, [`${result.c}*`], (call) => {
    const address = allocate(result);
    call(address);
    return result.read(address);
  });
}

export function list<Item, Values extends unknown[]>(name: string, item: Stored<Item>, ...inputs: Arguments<Values>) {
  return bind<Values, Item[]>(name, inputs, [`${item.c}*`, 'int32', 'int32*'], (call) => {
    const count = allocate(uint32);
    call(0, 0, count);
    const capacity = uint32.read(count);
    const items = temporary(capacity * item.size);
    call(items, capacity, count);
    return readList(item, items, uint32.read(count));
  });
}
