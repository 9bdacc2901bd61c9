// What the two games share: the record, a queue of what was asked for, and saving.

import { $, ask, download, element, explain, notify, Refusal } from "./page.js";
import { current, fresh, furthest, keep, keepIfOverwritten, noteDownload, played, recall, reopened, store } from "./shelf.js";

const MOVED_ON = "This game went on in another tab. Here is its latest position.";
const SLOW_MILLISECONDS = 1000;

export class Game {
  view = null;
  entry = null;
  #queue = Promise.resolve();
  #waiting = 0;
  #blocking = 0;
  #surprises = 0;

  /** `show(view)` draws the page; `animate(view)` runs first when dice were rolled,
   * and `adopt()` when the game is another one. `toggle` is the game's own switch. */
  constructor(name, { toggle, show, animate, adopt = () => {}, seating = () => ({}) }) {
    Object.assign(this, { name, toggle, show, animate, adopt, seating });
    $("download").onclick = () => {
      const latest = this.entry ? furthest(name, this.entry) : current(name);
      if (!latest) return;
      noteDownload(name, latest);
      download(`${name}.jsonl`, latest.record);
      focusTable();
    };
    $("open").onclick = () => $("file").click();
    $("file").oncancel = focusTable;
    $("file").onchange = () => {
      const [file] = $("file").files;
      if (file) this.act(() => this.#open(file).finally(() => { $("file").value = ""; }));
      focusTable();
    };
    $("standard").onclick = () => this.act(() => this.start({})).then(backToTable);
    toggle.onchange = () => {
      const setting = this.#setting();
      this.#enqueue(() => this.#catchUp().then(() => this.#look(this.entry, setting)), 0);
    };
    addEventListener("pageshow", ({ persisted }) => persisted && this.load());
    addEventListener("storage", () => { this.entry &&= keepIfOverwritten(name, this.entry); });
  }

  load() {
    this.#enqueue(async () => {
      if (current(this.name)) await this.#look(current(this.name)).catch(explain);
      if (!this.view) await this.start({});
      const carried = recall("sessionStorage", "notice");
      if (!carried) return;
      notify(carried);
      store("sessionStorage", "notice", "");
    });
  }

  /** Do something for the player, once all that was asked for earlier is done. */
  act(task) {
    notify("");
    return this.#enqueue(task);
  }

  /** A move waits for those before it. It is dropped if it was meant for another game,
   * or if a surprise comes first: a slow answer, or another tab's move. */
  play(choice, dice = []) {
    if (this.#blocking || !this.view) return;
    const surprises = this.#surprises;
    this.#enqueue(async () => {
      const isDue = choice === "next" ? this.view.automatic : this.#offersChoice;
      if (!isDue || surprises !== this.#surprises) return;
      if (choice !== "next") notify("");
      if (!(await this.#catchUp())) await this.move(choice, dice);
    }, 0);
  }

  // The steps of a task. Only `act` and `play` may start them.

  async start(rules = this.view?.rules) {
    await this.#take(await ask("new", { game: this.name, rules, ...this.seating(), ...this.#setting() }), fresh());
  }

  /** Resolves to whether the move was made: another tab's may have come first. */
  async move(choice, dice) {
    const asked = Date.now();
    const view = await ask("play", { record: this.entry.record, choice, dice });
    if (Date.now() - asked >= SLOW_MILLISECONDS) this.#surprises += 1;
    if (choice === "rematch") return this.#take(view, fresh(this.wins));
    if (await this.#take(view, this.entry, { rolled: view.recent[0].dice.length > 0 })) return true;
    await this.#catchUp();
    return false;
  }

  /** Games won in this run of rematches, the one on the table included. */
  get wins() {
    const wins = new Map(Object.entries(this.entry.wins ?? {}));
    if (this.view.winner) wins.set(this.view.winner, (wins.get(this.view.winner) ?? 0) + 1);
    return Object.fromEntries(wins);
  }

  get #offersChoice() {
    return this.view && !this.view.finished && !this.view.automatic;
  }

  async #open(file) {
    const limit = Number($("file").dataset.limit);
    try {
      if (file.size > limit) throw new Refusal(`it is over the limit of ${limit / 1e6} MB`);
      const view = await ask("open", file);
      if (view.game === this.name) return this.#take(view, reopened(view));
      keep(view, reopened(view));
      store("sessionStorage", "notice", view.notice);
      location.assign(`/${view.game}`);
    } catch ({ message }) {
      throw new Refusal(`${file.name} was not opened: ${message.replace(/\.$/, "")}. Your game is unchanged.`);
    }
  }

  /** Show the latest position of an entry's game, even if it moves while we ask. */
  async #look(entry, setting = {}) {
    const sent = furthest(this.name, entry);
    const view = await ask("play", { record: sent.record, choice: "look", ...setting });
    if (!(await this.#take(view, sent))) await this.#look(sent, setting);
  }

  async #catchUp() {
    const latest = furthest(this.name, this.entry);
    if (latest.record === this.entry.record) return false;
    await this.#look(latest);
    this.#surprises += 1;
    notify(MOVED_ON);
    return true;
  }

  #setting() {
    return { [this.toggle.id]: this.toggle.checked };
  }

  /** An answer is kept before any of it is shown, and is not shown if it came too late to keep. */
  async #take(view, sent, { rolled = false } = {}) {
    const kept = keep(view, sent);
    if (!kept) return false;
    const isAnother = kept.id !== this.entry?.id;
    [this.view, this.entry] = [view, kept];
    this.#showButtons();
    const isHurried = this.#waiting > 1;
    if (rolled && !isHurried) await this.animate(view);
    const focused = document.activeElement;
    if (isAnother) this.adopt();
    this.#showSaving();
    this.show(view);
    const isFocusLost = focused.getClientRects().length === 0;
    if (isFocusLost) backToTable();
    return true;
  }

  /** Resolves to whether the task was done. Neither a switch nor a move blocks the moves. */
  #enqueue(task, blocks = 1) {
    this.#count(1, blocks);
    this.#queue = this.#queue.then(task).then(() => true, explain).finally(() => this.#count(-1, -blocks));
    return this.#queue;
  }

  #count(waiting, blocking) {
    this.#waiting += waiting;
    this.#blocking += blocking;
    this.#showButtons();
    if (this.#waiting || !this.view) return;
    this.toggle.checked = this.view[this.toggle.id];
    dispatchEvent(new Event("idle"));
  }

  #showButtons() {
    for (const button of document.querySelectorAll("#roll, #pass")) {
      button.setAttribute("aria-disabled", this.#blocking > 0 || !this.#offersChoice);
    }
  }

  #showSaving() {
    const when = (date) => new Date(date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const button = (entry) => element(
      "button",
      { onclick: () => this.act(() => this.#look(entry)).then(backToTable) },
      entry.date ? `${when(entry.date)} · ${entry.label}` : entry.label,
    );
    const others = played(this.name).filter(({ id }) => id !== this.entry.id);
    $("shelf").replaceChildren(...others.map(button));
    $("earlier").hidden = others.length === 0;
    $("standard").hidden = this.view.standard;
  }
}

/** Not on a button, where one Enter too many would make a move. Tab goes on to them. */
export const focusTable = () => $("told").focus({ preventScroll: true });

export function backToTable() {
  focusTable();
  $("title").scrollIntoView({ block: "nearest" });
}

/** The letter of a key, or on a layout with no Latin letters, of its place. */
const letter = ({ key = "", code = "" }) => (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();

/** Run an action on a click or a key, but not on a double click's second half or a held key. */
export function bind(button, key, action) {
  const run = () => button.getAttribute("aria-disabled") === "false" && action();
  button.addEventListener("click", (event) => event.detail !== 2 && run());
  button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  document.addEventListener("keydown", (event) => {
    const busyKey = key === " " ? "input, select, summary, button:not(#roll)" : "input:not([type=checkbox])";
    if (letter(event) !== key || event.target.matches(busyKey)) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) run();
  });
}
