import { drawDice, tumble } from "./dice.js";
import { Game, backToTable, bind, focusTable } from "./game.js";
import { $, announce, element, fillTable, notify, wait } from "./page.js";
import { recall, store } from "./shelf.js";

const game = new Game("easy-win", {
  toggle: $("test"),
  show,
  animate: (view) => tumble($("dice"), view.recent[0].dice, view.rules.sides),
});

const showTesting = () => { $("testing").hidden = !$("test").checked; };
$("test").addEventListener("change", showTesting);
addEventListener("idle", showTesting);

function show(view) {
  const { rules, recent, table } = view;
  const [last] = recent;
  const opening = view.finished ? `A roll costs $${rules.stake}, which is more than you start with.` : "Ready when you are.";
  const told = last ? `${last.told}${view.finished ? " You are broke." : ""}` : opening;
  $("subtitle").textContent = `${view.standard ? "" : "House rules. "}Rolls so far: ${view.moves}`;
  $("money").textContent = `$${view.money}`;
  $("price").textContent = `Roll for $${rules.stake}`;
  $("told").textContent = told;
  $("told").classList.toggle("won", Boolean(last?.won));
  $("new").classList.toggle("primary", view.finished);
  announce(`${told} You have $${view.money}.`);
  drawDice($("dice"), last?.dice ?? Array(rules.dice).fill("?"), rules.sides);

  fillTable($("table"), [["Prize", "Dice", "Pays"], ...table.map(([a, b, pays]) => [a, b, `$${pays}`])]);
  if (last) $("table").tBodies[0].rows[last.row].setAttribute("aria-current", "true");
  const rolls = recent.map((roll) => [roll.number, roll.dice.join(" "), table[roll.row][0], `$${roll.money}`]);
  fillTable($("recent"), [["Roll", "Dice", "Prize", "Money"], ...rolls]);
  $("last").hidden = !last;
  drawHistory(view.history, rules.bankroll);
  offerFaces(view);
}

function drawHistory(history, start) {
  const [low, high] = [Math.min(start, ...history), Math.max(start, ...history)];
  const margin = Math.max(start / 4, (high - low) / 10);
  const y = (money) => (100 * (high + margin - money)) / (high - low + 2 * margin);
  const x = (place) => (100 * place) / Math.max(10, history.length - 1);
  const points = history.map((money, place) => `${x(place)},${y(money)}`).join(" ");
  $("line").setAttribute("points", points);
  $("area").setAttribute("points", `0,100 ${points} ${x(history.length - 1)},100`);
  for (const end of ["y1", "y2"]) $("start").setAttribute(end, y(start));
  $("history").setAttribute("aria-label", `The money has ranged from $${low} to $${high}.`);
  $("numbers").textContent = history.map((money) => `$${money}`).join(", ");
}

function offerFaces({ rules, required }) {
  $("required").hidden = !required;
  const shape = `${rules.dice}d${rules.sides}`;
  if ($("faces").dataset.shape === shape) return;
  $("faces").dataset.shape = shape;
  const upTo = (count, make) => Array.from({ length: count }, (_, place) => make(place + 1));
  const picker = () => element("select", {}, ...upTo(rules.sides, (face) => new Option(face)));
  $("faces").replaceChildren(
    ...upTo(rules.dice, (die) => element("label", { className: "field" }, `Die ${die}`, picker())),
  );
}

async function startRequiredRolls() {
  backToTable();
  await game.start();
  await playRequiredRolls();
}

/** The tab notes which game they are for, so that they go on after a reload. */
async function playRequiredRolls() {
  store("sessionStorage", "required", game.entry.id);
  for (const faces of game.view.required.slice(game.view.moves)) {
    if (game.view.finished) {
      notify("The money ran out before the last of the required rolls.");
      break;
    }
    await wait(500);
    if (!(await game.move("roll", faces))) break;
  }
  store("sessionStorage", "required", null);
}

async function resumeRequiredRolls() {
  if (recall("sessionStorage", "required") !== game.entry?.id) return;
  const { recent, required } = game.view;
  if (recent.every(({ number, dice }) => String(dice) === String(required[number - 1]))) {
    notify("The required rolls were interrupted, and go on from where they stopped.");
    await playRequiredRolls();
  } else {
    notify("The required rolls have stopped, since this game went on in another tab.");
    store("sessionStorage", "required", null);
  }
}

const pickedFaces = () => [...$("faces").querySelectorAll("select")].map(({ value }) => Number(value));

bind($("roll"), " ", () => game.play("roll", $("test").checked ? pickedFaces() : []));
$("new").onclick = () => game.act(() => game.start()).then(backToTable);
// After a click on the switch, Space should roll. Someone on the keyboard keeps their place.
$("test").parentElement.onpointerup = () => setTimeout(focusTable, 50);
$("required").onclick = (event) => event.detail < 2 && game.act(startRequiredRolls);
game.load();
game.act(resumeRequiredRolls);
