// What the two games share: the record, one request at a time, and saving.

import { $, ask, download, element } from "./page.js";
import { keep, latest, recall, shelf, store } from "./shelf.js";

export class Game {
  view = null;
  busy = false;
  #request = 0;

  /** `show(view)` draws the page; `animate(view)` runs first when dice were rolled,
   * and `adopt(view)` when the game is another one. */
  constructor(name, { show, animate, adopt, options = () => ({}), seating = () => ({}) }) {
    Object.assign(this, { name, show, animate, adopt, options, seating });
    $("download").onclick = () => download(`${name}.jsonl`, this.view?.record ?? latest(name));
    $("open").onclick = () => $("file").click();
    $("file").onchange = async () => {
      await this.#send("open", $("file").files[0]);
      $("file").value = "";
    };
    $("standard").onclick = () => this.start({});
  }

  async load() {
    const record = latest(this.name);
    if (record) await this.#look(record);
    if (!this.view) await this.start({});
  }

  start(rules = this.view?.rules) {
    return this.#send("new", { game: this.name, rules, ...this.seating() });
  }

  async play(choice, dice = []) {
    if (this.busy || !this.view) return false;
    const request = { record: this.view.record, choice, dice, ...this.options() };
    return this.#send("play", request, !["look", "rematch"].includes(choice));
  }

  #look(record) {
    return this.#send("play", { record, choice: "look", ...this.options() });
  }

  /** A later request, such as a new game, makes an earlier one's answer void. */
  async #send(route, body, isMove = false) {
    const request = ++this.#request;
    const current = () => request === this.#request;
    this.#setBusy(true);
    const view = await ask(route, body);
    if (view && current()) {
      keep(view, this.view?.record);
      if (view.game !== this.name) return location.assign(`/${view.game}`);
      if (isMove && view.recent[0].dice.length) await this.animate(view);
    }
    if (!current()) return false;
    if (view && !isMove && view.record !== this.view?.record) this.adopt(view);
    this.view = view ?? this.view;
    this.#setBusy(false);
    if (!view) return false;
    this.#showSaving();
    this.show(view);
    return true;
  }

  #setBusy(busy) {
    this.busy = busy;
    const closed = busy || !this.view || this.view.finished || this.view.automatic;
    for (const button of document.querySelectorAll("#roll, #pass")) {
      button.setAttribute("aria-disabled", Boolean(closed));
    }
  }

  #showSaving() {
    const others = shelf(this.name).filter(({ record }) => record !== this.view.record);
    const button = ({ record, label }) => element("button", { onclick: () => this.#look(record) }, label);
    $("shelf").replaceChildren(...others.map(button));
    $("earlier").hidden = others.length === 0;
    $("standard").hidden = this.view.standard;
  }
}

/** A switch that keeps its setting over a reload. Returns a way to turn it on. */
export function toggle(input, changed) {
  const keepSetting = () => store("sessionStorage", input.id, input.checked);
  input.checked = Boolean(recall("sessionStorage", input.id));
  input.addEventListener("change", () => { keepSetting(); changed(); });
  return () => { input.checked = true; keepSetting(); };
}

export function backToTable() {
  $("roll").focus({ preventScroll: true });
  $("title").scrollIntoView({ block: "nearest" });
}

/** Run an action on a click or a key, but not on a double click's second half. */
export function bind(button, key, action) {
  const run = () => button.getAttribute("aria-disabled") === "false" && action();
  button.addEventListener("click", (event) => event.detail !== 2 && run());
  document.addEventListener("keydown", (event) => {
    const typing = "select, input:not([type=checkbox])";
    const busyKey = key === " " ? `${typing}, input, summary, button:not(#roll)` : typing;
    if (event.key?.toLowerCase() !== key || event.target.matches(busyKey)) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) run();
  });
}
