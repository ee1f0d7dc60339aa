import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { type Envelope, type Health, Link, MAX_UNANSWERED, type Transport } from "../src/kit/link";

type Message = { kind: string; number?: number };

/** A link, and Python's end of it. */
function connect({ wantsHealth = true, isKernelBusy = () => false } = {}) {
  let state: Envelope = { revision: 1, answered: {}, language: null, theme: null };
  let host!: Parameters<Transport<Envelope>["listen"]>[0];
  const sent: Message[] = [];
  const healths: Health[] = [];
  const areNext: boolean[] = [];
  const onSynced = vi.fn();
  const closing = new AbortController();
  const link = new Link<Envelope, { kind: string }>(
    {
      state: () => state,
      isKernelBusy,
      send: (message) => sent.push(message as Message),
      listen(listener) {
        host = listener;
      },
    },
    closing.signal,
  );
  link.listen(
    {
      onState: (_, isNext) => areNext.push(isNext),
      onHealth: (health) => healths.push(health),
      onSynced,
    },
    () => wantsHealth,
  );
  const publish = (changes: Partial<Envelope> = {}) => {
    state = { ...state, revision: state.revision + 1, ...changes };
    host.onState();
  };
  const answer = (number: number) => publish({ answered: { [link.view]: number } });
  const deal = (times = 1) => Array.from({ length: times }, () => link.send({ kind: "deal" }));
  return { link, host, sent, healths, areNext, onSynced, closing, publish, answer, deal };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe("intents", () => {
  test("go out numbered, with the view and the revision that it showed", () => {
    const { link, sent, publish, deal } = connect();
    deal();
    publish();
    deal();
    expect(sent).toEqual([
      { kind: "deal", view: link.view, number: 1, seen: 1 },
      { kind: "deal", view: link.view, number: 2, seen: 2 },
    ]);
  });

  test("beyond three wait their turn, and remember what the player saw", () => {
    const { link, sent, answer, deal } = connect();
    deal(5);
    expect(sent).toHaveLength(MAX_UNANSWERED);
    expect(link.pending).toHaveLength(5);
    answer(1);
    expect(sent.slice(3)).toMatchObject([{ number: 4, seen: 1 }]);
  });

  test("are all sent, in order, however long quick play runs ahead of slow answers", () => {
    const { link, sent, healths, answer, deal } = connect();
    deal(10);
    for (let number = 1; number <= 10; number++) {
      vi.advanceTimersByTime(400);
      answer(number);
    }
    expect(sent.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    expect(link.pending).toEqual([]);
    expect(healths).toEqual([]);
  });

  test("are kept when the page stalls, and its timer fires ahead of the answer", () => {
    const { link, deal } = connect();
    deal(5);
    vi.setSystemTime(Date.now() + 5000);
    vi.advanceTimersToNextTimer();
    expect(link.health).toBe("ready");
    expect(link.pending).toHaveLength(5);
  });

  test("cannot pile up without limit", () => {
    const { link, deal } = connect();
    const accepted = deal(100).filter(Boolean);
    expect(accepted.length).toBeLessThan(20);
    expect(link.pending).toHaveLength(accepted.length);
  });

  test("are answered by a later one's answer, but not by another view's", () => {
    const { link, publish, answer, deal } = connect();
    deal(3);
    publish({ answered: { another: 9 } });
    expect(link.pending).toHaveLength(3);
    answer(2);
    expect(link.pending).toHaveLength(1);
  });
});

test("a state says whether revisions were skipped", () => {
  const { areNext, publish } = connect();
  publish();
  publish({ revision: 5 });
  publish();
  expect(areNext).toEqual([true, false, true]);
});

describe("a kernel that doesn't answer", () => {
  test("is busy within a second, then silent, then ready when it does", () => {
    const { healths, answer, deal } = connect();
    deal();
    vi.advanceTimersByTime(850);
    expect(healths).toEqual(["busy"]);
    vi.advanceTimersByTime(10_000);
    answer(1);
    vi.runAllTimers();
    expect(healths).toEqual(["busy", "silent", "ready"]);
  });

  test.each([10, 300])("gets three of ten clicks %i ms apart", (gap) => {
    const { link, sent, answer, deal } = connect({ isKernelBusy: () => true });
    for (let click = 0; click < 10; click++) {
      deal();
      vi.advanceTimersByTime(gap);
    }
    vi.advanceTimersByTime(1000);
    answer(3);
    expect(sent).toHaveLength(3);
    expect(link.pending).toEqual([]);
  });

  test("is still busy if its cell sends states", () => {
    const { link, publish, deal } = connect();
    deal();
    for (let turn = 0; turn < 10; turn++) {
      vi.advanceTimersByTime(100);
      publish();
    }
    expect(link.health).toBe("busy");
  });

  test("is pinged once when the host says that it is busy", () => {
    const { host, sent, healths } = connect();
    host.onKernelBusy();
    host.onKernelBusy();
    vi.advanceTimersByTime(1000);
    host.onPong();
    expect(sent).toEqual([{ kind: "ping" }]);
    expect(healths).toEqual(["busy", "ready"]);
  });

  test("is not pinged for a board that nobody sees", () => {
    const { host, sent } = connect({ wantsHealth: false });
    host.onKernelBusy();
    expect(sent).toEqual([]);
  });

  test("is ready for good once it answers, even if a ping was lost on the way", () => {
    const { link, answer, deal } = connect();
    link.ping();
    deal();
    answer(1);
    vi.runAllTimers();
    expect(link.health).toBe("ready");
  });
});

describe("lost messages", () => {
  const kinds = (sent: Message[]) => sent.map(({ kind }) => kind);

  test("are settled by a sync on reconnecting, and play goes on", () => {
    const { link, host, sent, onSynced, answer, deal } = connect();
    deal(5);
    vi.advanceTimersByTime(1000);
    host.onReconnected();
    expect(sent.at(-1)).toMatchObject({ kind: "sync", number: 4 });
    answer(4);
    expect([link.pending, link.health]).toEqual([[], "ready"]);
    expect(onSynced).toHaveBeenCalledOnce();
    deal();
    expect(sent.at(-1)).toMatchObject({ kind: "deal", number: 5 });
  });

  test("can't be built on while the sync is on its way", () => {
    const { host, deal } = connect();
    deal();
    host.onReconnected();
    expect(deal()).toEqual([false]);
  });

  test.each(["ping", "deal", "sync"])("are noticed without the host's help: a %s", (lost) => {
    const { link, host, sent, answer, deal } = connect();
    ({ ping: () => link.ping(), deal, sync: host.onReconnected })[lost]?.();
    vi.advanceTimersByTime(5000);
    host.onPong();
    host.onPong();
    expect(kinds(sent)).toEqual([lost, "ping", "ping", "sync"]);
    answer(sent.at(-1)?.number ?? 0);
    expect([link.pending, link.health, vi.getTimerCount()]).toEqual([[], "ready", 0]);
  });

  test("are not asked after while the host says that a cell is running", () => {
    let isBusy = true;
    const { sent, deal } = connect({ isKernelBusy: () => isBusy });
    deal();
    vi.advanceTimersByTime(600_000);
    expect(kinds(sent)).toEqual(["deal"]);
    isBusy = false;
    vi.advanceTimersByTime(2000);
    expect(kinds(sent)).toEqual(["deal", "ping"]);
  });

  test("are asked after ever more rarely, down to once a minute", () => {
    const { link, sent } = connect();
    link.ping();
    vi.advanceTimersByTime(64_000);
    expect(sent.splice(0)).toHaveLength(7);
    vi.advanceTimersByTime(600_000);
    expect(sent).toHaveLength(10);
  });
});

test("intents that were dropped unsent leave no gap in the numbers", () => {
  const { sent, answer, deal } = connect();
  deal(6);
  vi.advanceTimersByTime(1000);
  answer(3);
  deal();
  expect(sent.map(({ number }) => number)).toEqual([1, 2, 3, 4]);
});

test("a state gets a receipt only if it wants one", () => {
  const { sent, publish } = connect();
  publish();
  publish({ wantsReceipt: true });
  expect(sent).toEqual([{ kind: "receipt", revision: 3 }]);
});

test("a kernel that is gone takes nothing more, and stays gone", () => {
  const { link, host, sent, healths, deal } = connect();
  deal(5);
  host.onKernelGone();
  host.onPong();
  link.ping();
  vi.runAllTimers();
  expect(deal()).toEqual([false]);
  expect(link.pending).toEqual([]);
  expect(sent).toHaveLength(3);
  expect(healths).toEqual(["gone"]);
});

test("a closed view leaves no timer", () => {
  const { closing, deal } = connect();
  deal();
  closing.abort();
  expect(vi.getTimerCount()).toBe(0);
});
