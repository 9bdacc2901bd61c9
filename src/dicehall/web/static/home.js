import { drawDice } from "./dice.js";

for (const box of document.querySelectorAll("[data-faces]")) {
  drawDice(box, box.dataset.faces.split(" ").map(Number), 6);
}
