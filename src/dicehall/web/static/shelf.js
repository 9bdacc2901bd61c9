// Where games are kept: each tab holds its own, and all share a shelf of the latest.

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

export const shelf = (game) => recall("localStorage", game) ?? [];
export const latest = (game) => recall("sessionStorage", game) ?? shelf(game)[0]?.record;

export function keep({ game, record, label }, before = record) {
  store("sessionStorage", game, record);
  // A game takes the place of its own earlier state.
  const replaced = record.startsWith(before) ? before : record;
  const others = shelf(game).filter((old) => old.record !== replaced && old.record !== record);
  store("localStorage", game, [{ record, label }, ...others].slice(0, KEPT));
}
