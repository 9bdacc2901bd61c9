import { draft, grouped, numberPrizes, prizeFields, readRules, refuse, whole, writeRules } from "./odds-form.js";
import { $, announce, ask, download, element, explain, fillTable, notify, paragraphs } from "./page.js";
import { current, fresh, keep, recall, seatingOf, store } from "./shelf.js";

const PATIENCE_MILLISECONDS = 12_000;
const STALE_MILLISECONDS = 1500; // A prompt answer comes first, so nothing flickers.
const form = $("rules");
const standard = JSON.parse(form.dataset.standard);
const narrow = matchMedia("(max-width: 600px)");
const game = () => form.elements.game.value;
const typed = () => JSON.stringify([draft(game()), $("rolls").value]);
let timer, asking, changed, shownGame, shownFor;

function edited() {
  for (const name in standard) $(name).hidden = name !== game();
  numberPrizes();
  const rules = Object.fromEntries(Object.keys(standard).map((name) => [name, draft(name)]));
  store("sessionStorage", "odds", { game: game(), rules, rolls: $("rolls").value });
  $("answer").setAttribute("aria-busy", "true");
  if (game() !== shownGame) $("answer").classList.add("withheld");
  $("late").hidden = true;
  changed = true;
  clearTimeout(timer);
  timer = setTimeout(follow, 250);
  setTimeout(markStale, STALE_MILLISECONDS);
}

function markStale() {
  $("stale").hidden = !shownFor || shownFor === typed();
}

function question() {
  const rules = readRules(game());
  return { game: game(), rules, rolls: game() === "easy-win" ? whole($("rolls")) : 1, narrow: narrow.matches };
}

/** One question at a time; edits made meanwhile are asked about next. */
async function follow() {
  if (asking) return;
  asking = true;
  while (changed) {
    changed = false;
    await answer().catch((problem) => {
      $("answer").classList.add("withheld");
      explain(problem);
    });
  }
  asking = false;
  $("answer").setAttribute("aria-busy", "false");
}

/** Easy Win's cheap figures are shown by themselves if the others keep them waiting. */
async function answer() {
  const asked = question();
  notify("");
  const cheap = game() === "easy-win" && (await ask("odds", { ...asked, quick: true }, PATIENCE_MILLISECONDS));
  if (changed) return;
  const meanwhile = cheap?.headlines && setTimeout(show, 1000, cheap, "…");
  const full = await ask("odds", asked, PATIENCE_MILLISECONDS).finally(() => clearTimeout(meanwhile));
  show({ ...cheap, ...full }, "missing");
}

/** An answer that is `late` has only the figures that were ready, if any were. */
function show({ late, headlines: given = [], warnings = [], chart, numbers = [[]], table = [[]], sentences = [] }, absent) {
  if (changed) return;
  const headlines = given.map(([title, value]) => [title, value ?? absent]);
  const headline = ([title, value]) => element("div", {}, element("dt", {}, title), element("dd", {}, value));
  const summary = headlines.map((pair) => pair.join(": ")).join(". ");
  [shownGame, shownFor] = [game(), typed()];
  markStale();
  $("answer").classList.toggle("withheld", !headlines.length);
  $("late").hidden = !late;
  $("why-late").textContent = late;
  $("headlines").replaceChildren(...headlines.map(headline));
  $("warnings").replaceChildren(...paragraphs(warnings, "caution"));
  $("charted").hidden = !chart;
  if (chart) Object.assign($("chart"), { src: chart, hidden: false, alt: `A chart of the odds. ${summary}.` });
  fillTable($("numbers"), numbers);
  fillTable($("chances"), table);
  $("sentences").replaceChildren(...paragraphs(sentences));
  announce(`${summary}. ${late}`);
}

async function play() {
  const asked = question();
  const { stake, bankroll } = asked.rules;
  if (stake > bankroll) refuse(form.elements.bankroll, `at least the stake, ${grouped(stake)}, to play`);
  const last = current(game());
  const view = await ask("new", { ...asked, ...(last && seatingOf(last)) });
  keep(view, fresh());
  location.assign(`/${view.game}`);
}

async function save() {
  const asked = question();
  download(`${asked.game}.toml`, (await ask("rules", asked)).text);
}

$("add").onclick = () => {
  $("prizes").append(prizeFields({ name: "New prize", pays: 1 }));
  $("prizes").lastChild.querySelector("input").select();
  edited();
};
$("prizes").onclick = ({ target, detail }) => {
  // The second half of a double click lands on the next prize's button.
  if (!target.matches(".remove") || detail > 1) return;
  target.closest(".prize").remove();
  $("add").focus({ preventScroll: true });
  edited();
};
$("reset").onclick = () => {
  writeRules(game(), standard[game()]);
  $("rolls").value = $("rolls").defaultValue;
  edited();
};
$("play").onclick = () => play().catch(explain);
$("download").onclick = () => save().catch(explain);
form.oninput = narrow.onchange = $("again").onclick = edited;
form.onsubmit = (event) => event.preventDefault();

const before = recall("sessionStorage", "odds") ?? { game: game(), rules: standard };
form.elements.game.value = before.game;
$("rolls").value = before.rolls ?? $("rolls").value;
for (const name in standard) writeRules(name, before.rules[name]);
edited();
