// Where games are kept: each tab knows its own, and all share a shelf of the latest.
// An entry is { id, record, label, date, wins }. Stored ones may have only a record.

import { notify } from "./page.js";

export const KEPT = 12;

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
    notify("This browser will not keep your work. Download it before you leave.");
  }
}

const whole = (entry) => (entry.record ? { id: entry.record, ...entry } : { id: entry, record: entry });
const shelf = (game) => (recall("localStorage", game) ?? []).map(whole);
const shelved = (game, { id }) => shelf(game).find((old) => old.id === id);
const moves = ({ record }) => record.slice(record.indexOf("\n"));
const holds = (later, earlier) => moves(later).startsWith(moves(earlier));
const scored = (game) => recall("localStorage", `${game}:downloads`) ?? [];

export const played = (game) => shelf(game).filter(({ record }) => record.trim().includes("\n"));
export const fresh = (wins = {}) => ({ id: crypto.getRandomValues(new Uint32Array(2)).join(), wins });

/** The same game, as far as any tab has played it. If it went two ways, this way is a new game. */
export function furthest(game, entry) {
  const other = shelved(game, entry);
  if (!other) return entry;
  if (holds(other, entry)) return other;
  return holds(entry, other) ? entry : { ...entry, ...fresh(entry.wins) };
}

export function current(game) {
  const own = recall("sessionStorage", game);
  return own ? furthest(game, whole(own)) : shelf(game)[0];
}

/** Shelve the answer to what was sent. Gives nothing if another tab has gone on meanwhile. */
export function keep({ game, record, label }, sent) {
  const entry = furthest(game, sent);
  if (entry.record !== sent.record) return null;
  const kept = { ...entry, record, label, date: record === entry.record ? entry.date : Date.now() };
  const others = played(game).filter(({ id }) => id !== kept.id);
  store("sessionStorage", game, kept);
  store("localStorage", game, [kept, ...others].slice(0, KEPT));
  return kept;
}

/** Storage has no lock, so of two tabs that write at one instant, one must write again. */
export function keepIfOverwritten(game, entry) {
  const other = shelved(game, entry);
  const isOverwritten = other && !holds(other, entry);
  return (isOverwritten && keep({ game, ...entry }, entry)) || entry;
}

/** A save has no place for the score of the rematches, so that waits here. */
export function noteDownload(game, { record, wins = {} }) {
  if (Object.keys(wins).length === 0) return;
  store("localStorage", `${game}:downloads`, [{ record, wins }, ...scored(game)].slice(0, KEPT));
}

/** The entry for an opened save: its own, if that still stands where the save does. */
export function reopened({ game, record }) {
  const twins = shelf(game).filter((old) => old.record === record);
  const { wins } = scored(game).find((old) => old.record === record) ?? twins[0] ?? {};
  return twins.find((old) => JSON.stringify(old.wins) === JSON.stringify(wins)) ?? fresh(wins);
}

/** Who would sit down to a new game after this one. */
export function seatingOf({ record }) {
  const { players, computer } = JSON.parse(record.split("\n", 1)[0]);
  return { players: players.filter((name) => name !== computer), computer: Boolean(computer) };
}
