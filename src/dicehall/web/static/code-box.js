// The Check page's box of code. The tab keeps it, and any edits that other files replaced.
// A draft is { name, text, edited }: its file's name if it had one, and when it was last typed in.

import { $, download, element } from "./page.js";
import { KEPT, recall, store } from "./shelf.js";

const EMPTY = { name: "", text: "" };
let [draft, ...earlier] = recall("sessionStorage", "check") ?? [EMPTY];
let chosen = []; // Files that are checked in place of the box.

function nameOf({ name, text }) {
  if (name) return name;
  if (/\bvoid\s+main\s*\(\s*(final\s+)?String/.test(text)) return "Pasted.java";
  if (!/^\s*#\s*include/m.test(text)) return "pasted.py";
  return /<(iostream|c\w+|string|random|bits\/.*)>|\bstd\b/.test(text) ? "pasted.cpp" : "pasted.c";
}

/** The files to check. */
export function program() {
  if (chosen.length || !draft.text.trim()) return chosen;
  return [new File([draft.text], nameOf(draft))];
}

/** The box stays as it is until the files are known to hold a program. */
export function choose(files) {
  chosen = files;
  draw();
}

/** Take in what the checker found in the files. One source goes into the box, to be mended there. */
export function receive(files, { sources, text }) {
  if (files !== chosen) return;
  if (sources.length === 0) return choose([]);
  if (text === null) return replace(EMPTY, files);
  replace({ name: sources[0][0].replace(/\.ipynb$/, ".py").split("/").pop(), text });
}

function replace(next, files = []) {
  const edits = [draft, ...earlier].filter((old) => old !== next && old.edited && old.text.trim());
  [draft, earlier] = [next, edits.slice(0, KEPT)];
  $("text").value = draft.text;
  remember();
  choose(files);
}

const remember = () => store("sessionStorage", "check", [draft, ...earlier]);

function label() {
  if (chosen.length) return `${chosen.length === 1 ? chosen[0].name : `${chosen.length} files`} will be checked, unless you type here`;
  return draft.text.trim() ? `${nameOf(draft)}: edit it here, or choose it again` : "Or paste your code";
}

function draw() {
  const button = (old) => element(
    "button",
    { type: "button", onclick: () => { replace(old); $("text").focus(); } },
    `${new Date(old.edited).toLocaleTimeString([], { timeStyle: "short" })} · ${nameOf(old)}`,
  );
  $("editing").textContent = label();
  $("download").hidden = !draft.text.trim();
  $("drafts").replaceChildren(...earlier.map(button));
  $("earlier").hidden = earlier.length === 0;
}

$("text").oninput = () => {
  draft = { ...draft, text: $("text").value, edited: Date.now() };
  remember();
  choose([]);
};
$("text").onpaste = () => {
  if ($("text").selectionEnd - $("text").selectionStart === $("text").value.length) draft = { ...draft, name: "" };
};
$("download").onclick = () => download(nameOf(draft), draft.text);
$("text").value = draft.text;
draw();
