import { drawDice, tumble } from "./dice.js";
import { Game, backToTable, bind, toggle } from "./game.js";
import { $, announce, element, paragraphs } from "./page.js";

const BEAT_MILLISECONDS = 900;
const MAX_TOKENS = 5;
let nextMove;

const game = new Game("pass-or-roll", {
  show,
  adopt,
  animate: (view) => tumble($("dice"), view.recent[0].dice, view.rules.sides),
  options: () => ({ coach: $("coach").checked }),
  seating: () => ({ players: [$("first").value, $("second").value], computer: $("computer").checked }),
});

const startCoaching = toggle($("coach"), () => game.view && !game.busy && show(game.view));

function adopt({ players, computer, coach }) {
  const [first, second = ""] = players.filter((name) => name !== computer);
  // Unnamed players are numbered, and the fields show that already.
  [$("first").value, $("second").value] = [first, second].map((name) => name.replace(/^[12]$/, ""));
  $("computer").checked = $("second").disabled = Boolean(computer);
  if (coach) startCoaching();
}

function show(view) {
  const { rules, players, recent: [last] } = view;
  const told = whatNext(view);
  const coached = $("coach").checked && !view.finished;
  $("subtitle").textContent = `${view.standard ? "" : "House rules. "}Roll, or spend a pass. The first to reach ${rules.target} loses.`;
  players.forEach((_, seat) => showSeat(view, seat));
  drawDice($("dice"), last?.dice.length ? last.dice : [last ? "P" : "?"], rules.sides);
  $("last-move").textContent = last?.told ?? "";
  $("told").textContent = told;
  $("told").classList.toggle("won", view.finished);
  $("advice").hidden = !coached;
  $("advice").textContent = view.advice || "No choice to make on this turn.";
  announce(`${last?.told ?? ""} ${told} ${coached ? view.advice : ""}`);

  const hadFocus = document.activeElement.closest(".actions");
  $("pass").hidden = $("roll").hidden = view.finished;
  $("rematch").hidden = !view.finished;
  $("rematch").textContent = `Rematch: ${players[1].length > 1 ? "" : "Player "}${players[1]} starts`;
  if (hadFocus && !hadFocus.querySelector(":focus:not([hidden])")) $(view.finished ? "rematch" : "roll").focus();
  $("reviewed").hidden = view.review.length === 0;
  $("review").replaceChildren(...paragraphs(view.review));

  clearTimeout(nextMove);
  if (view.automatic) nextMove = setTimeout(() => game.play("next"), BEAT_MILLISECONDS);
  // The switch may have been thrown, or a game begun, since this view was asked for.
  else if (coached && !view.advice) game.play("look");
}

function whatNext({ players, turn, winner, finished, automatic, computer }) {
  if (finished) return `Player ${winner} won!`;
  if (players[turn] === computer) return "The computer is playing…";
  if (automatic) return `Player ${players[turn]} has no pass left, and must roll…`;
  return `Player ${players[turn]}, pass or roll?`;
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
  part("name").textContent = name === view.computer ? name : `Player ${name}`;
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
$("rematch").onclick = (event) => event.detail !== 2 && game.play("rematch");
$("computer").onchange = () => { $("second").disabled = $("computer").checked; };
$("seating").onsubmit = async (event) => {
  event.preventDefault();
  if (await game.start()) backToTable();
};
game.load();
