// Draw dice.

import { element, wait } from "./page.js";

// Places on a three-by-three grid, from the top left.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

function die(face, sides) {
  if (typeof face !== "number" || sides >= PIPS.length) {
    const className = typeof face === "number" ? "die" : "die blank";
    return element("div", { className }, element("b", {}, face));
  }
  const pips = PIPS[face].map((place) => {
    const pip = element("i", { className: "pip" });
    pip.style.gridArea = `${Math.floor(place / 3) + 1} / ${(place % 3) + 1}`;
    return pip;
  });
  return element("div", { className: "die" }, ...pips);
}

/** A face that is text, such as "?", is drawn as an outline. */
export function drawDice(box, faces, sides) {
  box.setAttribute("aria-hidden", "true");
  box.replaceChildren(...faces.map((face) => die(face, sides)));
}

export async function tumble(box, faces, sides) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  drawDice(box, faces, sides);
  box.classList.add("tumbling");
  await wait(450);
  box.classList.remove("tumbling");
}
