import { $, announce, ask, download, element, fillTable, paragraphs } from "./page.js";
import { keep, recall, store } from "./shelf.js";

const form = $("rules");
const standard = JSON.parse(form.dataset.standard);
const narrow = matchMedia("(max-width: 600px)");
const game = () => form.elements.game.value;
const numberFields = (name) => $(name).querySelectorAll(".numbers input[name]");
let timer, asking, changed;

// An empty field is sent as it is, so that the server can say what is wrong.
const number = (input) => (input.value === "" ? "" : Number(input.value));

function readRules(name) {
  const rules = Object.fromEntries([...numberFields(name)].map((input) => [input.name, number(input)]));
  if (name === "easy-win") rules.prize = [...$("prizes").children].map(readPrize);
  return rules;
}

function readPrize({ elements }) {
  const prize = { name: elements.namedItem("name").value, pays: number(elements.pays) };
  for (const key of ["alike", "face"]) if (elements[key].value) prize[key] = number(elements[key]);
  const [low, high] = [elements.low, elements.high].map(number);
  if (low !== "" || high !== "") prize.total = [low || 0, high === "" ? Number(elements.high.max) : high];
  return prize;
}

function writeRules(name, rules) {
  for (const input of numberFields(name)) input.value = rules[input.name];
  if (rules.prize) $("prizes").replaceChildren(...rules.prize.map(prizeFields));
}

function prizeFields({ total: [low, high] = [], ...prize }) {
  const fields = $("prize").content.firstElementChild.cloneNode(true);
  const values = { ...prize, low, high };
  for (const input of fields.querySelectorAll("input")) input.value = values[input.name] ?? "";
  fields.querySelector(".remove").onclick = () => {
    fields.remove();
    $("add").focus();
    edited();
  };
  return fields;
}

function edited() {
  for (const name in standard) $(name).hidden = name !== game();
  [...$("prizes").children].forEach((fields, place) => {
    fields.querySelector("legend").textContent = `Prize ${place + 1}`;
    fields.querySelector(".remove").setAttribute("aria-label", `Remove prize ${place + 1}`);
  });
  const rules = Object.fromEntries(Object.keys(standard).map((name) => [name, readRules(name)]));
  store("sessionStorage", "odds", { game: game(), rules, rolls: $("rolls").value });
  $("answer").setAttribute("aria-busy", "true");
  changed = true;
  clearTimeout(timer);
  timer = setTimeout(follow, 250);
}

const question = () => ({ game: game(), rules: readRules(game()) });

/** One question at a time; edits made meanwhile are asked about next. */
async function follow() {
  if (asking) return;
  asking = true;
  while (changed) {
    changed = false;
    const rolls = game() === "easy-win" ? Math.round($("rolls").value) : 1;
    const answer = await ask("odds", { ...question(), rolls, narrow: narrow.matches });
    $("answer").classList.toggle("stale", !answer);
    if (answer) show(answer);
  }
  asking = false;
  $("answer").setAttribute("aria-busy", "false");
}

function show({ headlines, warnings, chart, numbers, table, sentences }) {
  const headline = ([title, value]) => element("div", {}, element("dt", {}, title), element("dd", {}, value));
  const summary = headlines.map((pair) => pair.join(": ")).join(". ");
  $("headlines").replaceChildren(...headlines.map(headline));
  $("warnings").replaceChildren(...paragraphs(warnings.map((text) => `Note: ${text}.`), "caution"));
  Object.assign($("chart"), { src: chart, hidden: false, alt: `A chart of the odds. ${summary}.` });
  fillTable($("numbers"), numbers);
  fillTable($("chances"), table);
  $("sentences").replaceChildren(...paragraphs(sentences));
  announce(summary);
}

$("add").onclick = () => {
  $("prizes").append(prizeFields({ name: "New prize", pays: 1 }));
  $("prizes").lastChild.querySelector("input").select();
  edited();
};
$("reset").onclick = () => {
  writeRules(game(), standard[game()]);
  edited();
};
$("play").onclick = async () => {
  const view = await ask("new", question());
  if (!view) return;
  keep(view);
  location.assign(`/${view.game}`);
};
$("download").onclick = async () => {
  const file = await ask("rules", question());
  if (file) download(`${game()}.toml`, file.text);
};
form.oninput = narrow.onchange = edited;
form.onsubmit = (event) => event.preventDefault();

const before = recall("sessionStorage", "odds") ?? { game: game(), rules: standard };
form.elements.game.value = before.game;
$("rolls").value = before.rolls ?? $("rolls").value;
for (const name in standard) writeRules(name, before.rules[name]);
edited();
