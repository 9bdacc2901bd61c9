// Rules to the Odds form and back. What is wrong is said in the form's own words.

import { $, Refusal } from "./page.js";

const WHOLE = /^\$?(\d+|[1-9]\d{0,2}([, ]\d{3})+)$/; // 1,000 or 1 000, but not 1,5.
export const grouped = (number) => number.toLocaleString("en");
const numberFields = (game) => [...$(game).querySelectorAll(".numbers input[name]")];
const prizeRows = () => [...$("prizes").children];

export function refuse(input, wanted) {
  const prize = input.closest(".prize")?.querySelector("legend").textContent;
  input.setAttribute("aria-invalid", "true");
  throw new Refusal(`${prize ? `${prize}: ` : ""}${input.labels[0].textContent.trim()} must be ${wanted}.`);
}

/** A field that shows "any" when empty gives undefined. */
export function whole(input, { low = Number(input.dataset.low), high = Number(input.dataset.high) } = {}) {
  const text = input.value.normalize("NFKC").trim();
  if (!text && input.placeholder) return undefined;
  const number = WHOLE.test(text) ? Number(text.replace(/\D/g, "")) : NaN;
  if (low <= number && number <= high) return number;
  return refuse(input, `a whole number from ${grouped(low)} to ${grouped(high)}${input.placeholder ? ", or empty for any" : ""}`);
}

export function readRules(game) {
  for (const input of document.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
  const rules = Object.fromEntries(numberFields(game).map((input) => [input.name, whole(input)]));
  if (game !== "easy-win") return rules;
  const most = $("prizes").dataset.high;
  if (!prizeRows().length || prizeRows().length > most) throw new Refusal(`There must be 1 to ${most} prizes.`);
  return { ...rules, prize: prizeRows().map((row) => readPrize(row, rules.sides)) };
}

function readPrize({ elements }, sides) {
  const name = elements.namedItem("name");
  const length = [...name.value.trim()].length;
  if (!length || length > name.dataset.high) refuse(name, `1 to ${name.dataset.high} letters`);
  const [pays, alike] = [whole(elements.pays), whole(elements.alike)];
  const face = whole(elements.face, { low: 1, high: sides });
  const low = whole(elements.low);
  const high = whole(elements.high, { low });
  const total = (low ?? high) === undefined ? undefined : [low ?? 0, high ?? Number(elements.high.dataset.high)];
  return { name: name.value, pays, alike, face, total };
}

/** The form as it was typed, right or wrong. */
export function draft(game) {
  const typed = (inputs) => Object.fromEntries([...inputs].map(({ name, value }) => [name, value]));
  const prize = game === "easy-win" ? prizeRows().map((row) => typed(row.querySelectorAll("input"))) : undefined;
  return { ...typed(numberFields(game)), prize };
}

export function writeRules(game, rules) {
  for (const input of numberFields(game)) input.value = rules[input.name];
  if (rules.prize) $("prizes").replaceChildren(...rules.prize.map(prizeFields));
}

export function prizeFields({ total: [low, high] = [], ...prize }) {
  const fields = $("prize").content.firstElementChild.cloneNode(true);
  const values = { low, high, ...prize };
  for (const input of fields.querySelectorAll("input")) input.value = values[input.name] ?? "";
  return fields;
}

export function numberPrizes() {
  prizeRows().forEach((fields, place) => {
    fields.querySelector("legend").textContent = `Prize ${place + 1}`;
    fields.querySelector(".remove").setAttribute("aria-label", `Remove prize ${place + 1}`);
  });
}
