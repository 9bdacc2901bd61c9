// The Check page's box of code. The tab keeps it, and any edits that other files replaced.
// A draft is { name, text, edited }: its file's name if it had one, and when it was last typed in.
// Files that are more than one text are loaded: the box shows them, and cannot change them.

import { $, download, element } from "./page.js";
import { KEPT, recall, store } from "./shelf.js";

const EMPTY = { name: "", text: "" };
let [draft, ...earlier] = recall("sessionStorage", "check") ?? [EMPTY];
let loaded = null; // { files, sources, programs, program, before }, checked in place of the draft.

function nameOf({ name, text }) {
  if (name) return name;
  if (/\bvoid\s+main\s*\(\s*(final\s+)?String/.test(text)) return "Pasted.java";
  if (!/^\s*#\s*include/m.test(text)) return "pasted.py";
  return /<(iostream|c\w+|string|random|bits\/.*)>|\bstd\b/.test(text) ? "pasted.cpp" : "pasted.c";
}

/** The files to check, the one of their programs that is wanted, and a value that changes with the code. */
export function program() {
  if (loaded) return { files: loaded.files, wanted: loaded.program, version: loaded.files };
  const files = draft.text.trim() ? [new File([draft.text], nameOf(draft))] : [];
  return { files, wanted: "", version: `${nameOf(draft)}/${draft.text}` };
}

/** What was there before is kept until the files are known to hold a program. */
export function choose(files) {
  const before = loaded?.sources.length ? loaded : loaded?.before ?? null;
  load({ files, sources: [], programs: [], program: "", before });
}

/** Take in what the checker found in the files. One source goes into the box, to be mended there. */
export function receive(files, { sources = [], text, programs, program }) {
  if (files !== loaded?.files) return;
  if (!sources.length && !programs.length) return load(loaded.before);
  if (!text) return load({ files, sources, programs, program, before: null });
  replace({ name: sources[0][0].replace(/\.ipynb$/, ".py").split("/").pop(), text });
}

function replace(next) {
  const edits = [draft, ...earlier].filter((old) => old !== next && old.edited && old.text.trim());
  [draft, earlier] = [next, edits.slice(0, KEPT)];
  remember();
  load(null);
}

function load(next) {
  const shown = $("shown").value;
  loaded = next;
  const names = (loaded?.sources ?? []).map(([name]) => name);
  $("shown").replaceChildren(...names.map((name) => new Option(name, name, false, name === shown)));
  $("programs").replaceChildren(...(loaded?.programs ?? []).map(choice));
  fill();
  $("text").dispatchEvent(new Event("change", { bubbles: true }));
}

function choice(name) {
  const onclick = () => { loaded.program = name; };
  return element("button", { onclick, ariaPressed: name === loaded.program }, name.replace(/^[^/]*\.zip\//i, ""));
}

function fill() {
  $("text").value = loaded ? new Map(loaded.sources).get($("shown").value) ?? "" : draft.text;
  draw();
}

const remember = () => store("sessionStorage", "check", [draft, ...earlier]);

export const namesOf = (files) =>
  files.slice(0, 3).map(({ name }) => name).join(", ") + (files.length > 3 ? ` and ${files.length - 3} more` : "");

function label() {
  if (loaded) return `Loaded: ${namesOf(loaded.files)}. To change the code, edit your own copy and choose it again`;
  return draft.text.trim() ? `${nameOf(draft)}: edit it here, or choose it again` : "Or paste your code";
}

function draw() {
  const button = (old) => element(
    "button",
    { type: "button", onclick: () => { replace(old); $("text").focus(); } },
    `${new Date(old.edited).toLocaleTimeString([], { timeStyle: "short" })} · ${nameOf(old)}`,
  );
  $("editing").textContent = label();
  $("text").readOnly = Boolean(loaded);
  $("numbers").textContent = $("text").value.split("\n").map((_, index) => index + 1).join("\n");
  $("numbers").scrollTop = $("text").scrollTop;
  $("loaded").hidden = !loaded;
  $("shown").hidden = $("shown").length < 2;
  $("choice").hidden = !loaded?.programs.length;
  $("download").hidden = Boolean(loaded) || !draft.text.trim();
  $("drafts").replaceChildren(...earlier.map(button));
  $("earlier").hidden = earlier.length === 0;
}

$("text").oninput = () => {
  draft = { ...draft, text: $("text").value, edited: Date.now() };
  remember();
  draw();
};
$("text").onscroll = () => { $("numbers").scrollTop = $("text").scrollTop; };
$("text").onpaste = () => {
  const isWhole = $("text").selectionEnd - $("text").selectionStart === $("text").value.length;
  if (isWhole && !loaded) draft = { ...draft, name: "" };
};
$("download").onclick = () => download(nameOf(draft), draft.text);
$("shown").onchange = fill;
$("unload").onclick = () => { load(null); $("text").focus(); };
fill();
