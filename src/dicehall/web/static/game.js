// What the two games share: the record, one request at a time, and saving.

import { $, ask, download, element } from "./page.js";
import { keep, latest, shelf } from "./shelf.js";

export class Game {
  view = null;
  busy = false;
  #request = 0;

  /** `show(view)` draws the page; `animate(view)` runs first when dice were rolled. */
  constructor(name, { show, animate, options = () => ({}), seating = () => ({}) }) {
    Object.assign(this, { name, show, animate, options, seating });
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
    this.view = view ?? this.view;
    this.#setBusy(false);
    if (view) this.#showSaving();
    if (view) this.show(view);
    return Boolean(view);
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
