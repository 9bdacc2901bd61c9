// Where games are kept: each tab knows its own, and all share a shelf of the latest.
// An entry is { id, record, label, date, wins }. Stored ones may have only a record.

import { notify } from "./page.js";

const KEPT = 12;

export function recall(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(`dicehall:${key}`));
  } catch {
    return null;
  }
}

export function store(storage, key, value) {
  try {
    window[storage].setItem(`dicehall:${key}`, JSON.stringify(value));
  } catch {
    notify("This browser will not keep the game. Download it before you leave.");
  }
}

const whole = (entry) => (entry.record ? { id: entry.record, ...entry } : { id: entry, record: entry });
const shelf = (game) => (recall("localStorage", game) ?? []).map(whole);

export const played = (game) => shelf(game).filter(({ record }) => record.trim().includes("\n"));
export const fresh = (wins = {}) => ({ id: crypto.getRandomValues(new Uint32Array(2)).join(), wins });

/** The same game, as far as any tab has played it. */
export const furthest = (game, entry) => shelf(game).find(({ id }) => id === entry.id) ?? entry;

export function current(game) {
  const own = recall("sessionStorage", game);
  return own ? furthest(game, whole(own)) : shelf(game)[0];
}

/** Put a view on the shelf as the latest position of an entry's game. */
export function keep({ game, record, label }, entry) {
  const kept = { ...entry, record, label, date: record === entry.record ? entry.date : Date.now() };
  const others = played(game).filter((old) => old.id !== kept.id && old.record !== record);
  store("sessionStorage", game, kept);
  store("localStorage", game, [kept, ...others].slice(0, KEPT));
  return kept;
}

/** Who would sit down to a new game after this one. */
export function seatingOf({ record }) {
  const { players, computer } = JSON.parse(record.split("\n", 1)[0]);
  return { players: players.filter((name) => name !== computer), computer: Boolean(computer) };
}
