// Makes checked JavaScript functions of the C API's.
import { JibarmError } from '../error.js';
import type { ErrorCode } from '../types.js';
import { allocate, type Argument, type Readable, readList, type Stored, struct, uint32 } from './marshal.js';
import { exported, temporary, textAt, withTemporaries } from './module.js';

type Arguments<Values extends unknown[]> = { [Index in keyof Values]: Argument<Values[Index]> };
type Call = (...results: number[]) => number;

/** `finish` gets a function that makes the call, with the results' addresses after the arguments. */
function bind<Values extends unknown[], Result>(
  name: string,
  inputs: readonly Argument<unknown>[],
  finish: (call: Call) => Result,
): (...values: Values) => Result {
  name = `jibarm_${name}`;
  return (...values) =>
    withTemporaries(() => {
      const passed = inputs.map((input, i) => input.pass(values[i]));
      return finish((...results) => exported(name)(...passed, ...results));
    });
}

/** One way to bind for each shape of function in the header. */
export function binder(statuses: readonly string[]) {
  function check(status: number): void {
    if (status === 0) return;
    const why = textAt(exported('jibarm_last_error')()) || textAt(exported('jibarm_status_text')(status));
    throw new JibarmError(statuses[status] as ErrorCode, why);
  }

  return {
    phrase: <Values extends unknown[]>(name: string, ...inputs: Arguments<Values>) =>
      bind<Values, string>(name, inputs, (call) => textAt(call())),

    command: <Values extends unknown[]>(name: string, ...inputs: Arguments<Values>) =>
      bind<Values, void>(name, inputs, (call) => check(call())),

    query: <Result, Values extends unknown[]>(name: string, result: Readable<Result>, ...inputs: Arguments<Values>) =>
      bind<Values, Result>(name, inputs, (call) => {
        const address = allocate(result);
        check(call(address));
        return result.read(address);
      }),

    queries<Results extends object, Values extends unknown[]>(
      name: string,
      results: { [Name in keyof Results]: Stored<Results[Name]> },
      ...inputs: Arguments<Values>
    ) {
      const together = struct<Results>(name, results);
      return bind<Values, Results>(name, inputs, (call) => {
        const address = allocate(together);
        check(call(...together.offsets.map((offset) => address + offset)));
        return together.read(address);
      });
    },

    list: <Item, Values extends unknown[]>(name: string, item: Readable<Item>, ...inputs: Arguments<Values>) =>
      bind<Values, Item[]>(name, inputs, (call) => {
        const count = allocate(uint32);
        check(call(0, 0, count));
        const capacity = uint32.read(count);
        const items = temporary(capacity * item.size);
        check(call(items, capacity, count));
        return readList(item, items, uint32.read(count));
      }),
  };
}
