import { drawDice, tumble } from "./dice.js";
import { Game, backToTable, bind } from "./game.js";
import { $, announce, element, paragraphs } from "./page.js";
import { seatingOf } from "./shelf.js";

const BEAT_MILLISECONDS = 900;
const MAX_TOKENS = 5;
let nextMove;

const game = new Game("pass-or-roll", {
  toggle: $("coach"),
  show,
  adopt,
  animate: (view) => tumble($("dice"), view.recent[0].dice, view.rules.sides),
  seating: () => ({ players: [$("first").value, $("second").value], computer: $("computer").checked }),
});

function adopt() {
  const { players: [first, second = ""], computer } = seatingOf(game.entry);
  // Unnamed players are numbered, and the fields show that already.
  [$("first").value, $("second").value] = [first, second].map((name) => name.replace(/^[12]$/, ""));
  $("computer").checked = $("second").disabled = computer;
  $("unseated").hidden = true;
}

function show(view) {
  const { rules, players, titles, recent: [last] } = view;
  const told = whatNext(view);
  const coached = view.coach && !view.finished;
  $("subtitle").textContent = `${view.standard ? "" : "House rules. "}Roll, or spend a pass. The first to reach ${rules.target} loses.`;
  players.forEach((_, seat) => showSeat(view, seat));
  drawDice($("dice"), last?.dice.length ? last.dice : [last ? "P" : "?"], rules.sides);
  $("last-move").textContent = last?.told ?? "";
  $("told").textContent = told;
  $("told").classList.toggle("won", view.finished);
  $("advice").hidden = !coached;
  $("advice").textContent = view.advice || "No choice to make on this turn.";
  announce(`${last?.told ?? ""} ${told} ${coached ? view.advice : ""}`);

  // The rematch has a place of its own, so one press too many cannot start it.
  $("rematch").hidden = !view.finished;
  $("rematch").textContent = `Rematch: ${titles[1]} starts`;
  const wins = new Map(Object.entries(game.wins));
  const score = players.map((name, seat) => `${titles[seat]} has ${wins.get(name) ?? 0}`);
  $("score").hidden = wins.size === 0;
  $("score").textContent = `Games won: ${score.join(", ")}.`;
  $("reviewed").hidden = view.review.length === 0;
  $("review").replaceChildren(...paragraphs(view.review));
}

function whatNext({ players, titles, turn, winner, finished, automatic, computer }) {
  if (finished) return `${titles[players.indexOf(winner)]} won!`;
  if (players[turn] === computer) return "The computer is playing…";
  if (automatic) return `${titles[turn]} has no pass left, and must roll…`;
  return `${titles[turn]}, pass or roll?`;
}

function showSeat(view, seat) {
  const { rules: { target, passes: allPasses }, danger } = view;
  const [name, total, passes] = [view.players[seat], view.totals[seat], view.passes[seat]];
  const box = $(`seat-${seat}`);
  const part = (kind) => box.querySelector(`.${kind}`);
  const current = view.finished ? view.winner === name : view.turn === seat;
  if (current) box.setAttribute("aria-current", "true");
  else box.removeAttribute("aria-current");
  box.classList.toggle("endangered", total >= danger);
  box.style.setProperty("--cells", target <= 50 ? target : 1);
  box.style.setProperty("--safe", Math.max(0, danger - 1) / target);
  box.style.setProperty("--filled", Math.min(1, total / target));
  // A phone leaves out the word "Player", unless only a number would be left.
  const title = view.titles[seat];
  const shortTitle = /^\d+$/.test(name) ? title : name;
  const prefix = element("span", { className: "prefix" }, title.slice(0, -shortTitle.length));
  part("name").replaceChildren(prefix, shortTitle);
  part("tag").textContent = current ? (view.finished ? "winner" : "to move") : "";
  part("total").textContent = total;
  part("warning").textContent = `danger from ${danger} · out at ${target}`;

  const token = (text) => element("span", { className: text ? "token" : "token spent" }, text);
  const each = Array.from({ length: allPasses }, (_, place) => (place < passes ? "P" : ""));
  part("tokens").replaceChildren(...(allPasses > MAX_TOKENS ? [passes || ""] : each).map(token));
  part("tokens").setAttribute("aria-label", `Passes left: ${passes}`);
}

bind($("pass"), "p", () => game.play("pass"));
bind($("roll"), "r", () => game.play("roll"));
const rematch = () => game.view.finished && game.move("rematch");
$("rematch").onclick = (event) => event.detail !== 2 && game.act(rematch);
$("seating").oninput = () => {
  $("second").disabled = $("computer").checked;
  $("unseated").hidden = false;
};
addEventListener("idle", () => {
  clearTimeout(nextMove);
  if (game.view.automatic) nextMove = setTimeout(() => game.play("next"), BEAT_MILLISECONDS);
});
$("seating").onsubmit = async (event) => {
  event.preventDefault();
  if (await game.act(() => game.start())) backToTable();
};
game.load();
