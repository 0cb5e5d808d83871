/** Makes a function that runs tasks one at a time, in the order in which it gets them. */
export function queue() {
  let last: Promise<unknown> = Promise.resolve();
  return <Value>(task: () => Value | Promise<Value>): Promise<Value> => {
    const turn = last.then(task);
    last = turn.catch(() => undefined);
    return turn;
  };
}
