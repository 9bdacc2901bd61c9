// The Check page: send a program, wait for its turn, and show the result.

import { choose, namesOf, program, receive } from "./code-box.js";
import { $, element, notify, wait } from "./page.js";
import { recall, store } from "./shelf.js";

const limits = JSON.parse($("form").dataset.limits);
const VERDICTS = { pass: "It passes", fail: "Not right yet", review: "The checker cannot tell" };
const SHORT_GAME_LINES = 60;
const UNREACHABLE = "The server does not answer. Your program is still here: try again.";

let latest = 0; // Only the newest request may change the page.
let shown = null; // The result on the page, and the request that it answers.

// The tab keeps the class code, and those in addresses that were typed over.
const inAddress = new URLSearchParams(location.search).get("code");
const kept = recall("sessionStorage", "class") ?? { code: "", old: [] };
$("code").value = inAddress && !kept.old.includes(inAddress) ? inAddress : kept.code;
$("code-field").hidden = Boolean($("code").value);
keepCode();

function keepCode() {
  const code = $("code").value;
  const old = [...new Set([...kept.old, inAddress])].filter((one) => one !== code);
  store("sessionStorage", "class", { code, old });
}

function tooLarge(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) <= limits.bytes) return "";
  const largestFirst = [...files].sort((one, other) => other.size - one.size);
  return `${namesOf(largestFirst)}: that is over the limit of ${limits.bytes / 1e6} MB. Send only the source files.`;
}

/** All that a result depends on, as it is now. */
const current = () => ({ ...program(), settings: [...new FormData($("form"))] });
const isCurrent = ({ version, wanted, settings }, now = current()) =>
  version === now.version && wanted === now.wanted && String(settings) === String(now.settings);

async function post(route, body) {
  const headers = { "X-Class-Code": encodeURI($("code").value.trim()) };
  const signal = AbortSignal.timeout(body ? 60_000 : 10_000);
  const response = await fetch(`/_/${route}`, { method: "POST", headers, body, signal })
    .catch(() => { throw new Error(UNREACHABLE); });
  if (response.status === 403) {
    $("code-field").hidden = false;
    $("code").focus();
  }
  const answer = await response.json().catch(() => ({ error: "That is too large." }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** Gives the answer and its ticket; or nothing, if it failed or a newer request began. */
async function send({ files, wanted, settings }, status, doing, extra = []) {
  const mine = ++latest;
  notify("");
  $("progress").textContent = $("making").textContent = "";
  try {
    if (!files.length) throw new Error("Choose your files, or paste your code.");
    if (tooLarge(files)) throw new Error(tooLarge(files));
    const body = new FormData();
    for (const file of files) body.append("file", file);
    for (const [key, value] of [...settings, ["program", wanted], ...extra]) body.append(key, value);
    status.textContent = doing;
    if (!isTyping()) status.scrollIntoView({ block: "nearest" });
    const { ticket } = await post("check", body);
    while (mine === latest) {
      const answer = await post(`check/${ticket}`);
      if (mine !== latest) break;
      if (!("ahead" in answer)) return { ticket, ...answer };
      status.textContent = answer.ahead ? `Waiting: number ${answer.ahead} in line…` : doing;
      await wait(answer.ahead ? 700 : 250);
    }
  } catch (problem) {
    if (mine === latest) notify(problem.message);
  } finally {
    if (mine === latest) status.textContent = "";
  }
}

const isTyping = () => document.activeElement.matches("textarea");

async function check() {
  const request = current();
  const answer = await send(request, $("progress"), "Checking…");
  if (!answer) return;
  const isUnchanged = isCurrent(request);
  receive(request.files, answer);
  if (answer.refusal) return refuse(answer.refusal);
  // A file that has gone into the box is still the code that was checked.
  shown = { result: answer.result, request: isUnchanged ? current() : request };
  show(answer);
}

function refuse(why) {
  if (shown) shown.request = null;
  drawVerdict();
  notify(why);
  $("programs").firstChild?.focus();
}

function drawVerdict() {
  if (!shown) return;
  const { result, request } = shown;
  const isStale = !(request && isCurrent(request));
  const said = $("verdict").textContent;
  $("verdict").className = result.verdict;
  $("verdict").textContent = `${isStale ? "Out of date" : VERDICTS[result.verdict]}: ${result.path}`;
  if (isStale && $("progress").textContent === said) $("progress").textContent = "";
  $("result").classList.toggle("stale", isStale);
  $("stale").hidden = !isStale;
  $("hand-in").hidden = isStale;
}

function show({ result, titles, sources, games, warnings }) {
  const line = ({ id, status, message, lines = [] }) =>
    element("li", {}, element("b", { className: status }, status), element("span", {}, titles[id],
      ...(status === "pass" ? [] : [element("small", {}, message + (lines.length ? ` See line ${lines.slice(0, 12).join(", ")}.` : ""))])));
  const isProblem = ({ status }) => status === "fail" || status === "review";
  const untried = result.untried_points ? ` Checks worth ${result.untried_points} could not be tried yet.` : "";
  drawVerdict();
  $("score").textContent = result.points === null ? "" : `${result.points} of ${result.max_points} points.${untried}`;
  $("problems").replaceChildren(...result.checks.filter(isProblem).map((one) => problem(one, titles, new Map(sources), games[one.id])));
  $("checks").replaceChildren(...result.checks.filter((one) => !isProblem(one)).map(line));
  $("items").replaceChildren(...result.style.map(line));
  $("items-title").hidden = !result.style.length;
  $("hints").open ||= result.checks.some(({ hint }) => hint.includes($("hints").firstElementChild.textContent));
  $("result").hidden = false;
  $("open").hidden = true;
  $("plan").open = false;
  notify(warnings.join(" "));
  if (isTyping()) $("progress").textContent = $("verdict").textContent;
  else $("verdict").focus();
}

function problem({ id, status, message, transcript, hint, file, line }, titles, sources, game) {
  const near = (sources.get(file)?.split("\n") ?? [])
    .map((text, index) => element(index + 1 === line ? "mark" : "span", {}, `${String(index + 1).padStart(3)}  ${text}\n`))
    .slice(Math.max(0, line - 3), line + 2);
  return element("div", { className: `problem ${status}` },
    element("h3", {}, `${status}: ${titles[id]}`),
    element("p", {}, message),
    ...(near.length ? [element("pre", {}, ...near)] : []),
    ...screen(game || transcript),
    ...(hint ? [element("p", {}, `Hint: ${hint}`)] : []));
}

function screen(text) {
  if (!text) return [];
  const lines = text.split("\n").length;
  if (lines <= SHORT_GAME_LINES) return [element("pre", {}, text)];
  return [
    element("small", {}, `The game has ${lines} lines. Scroll up in it for its start.`),
    element("div", { className: "long", tabIndex: 0 }, element("pre", {}, text)),
  ];
}

async function take(files) {
  if (!files.length) return;
  if (tooLarge(files)) return refuse(tooLarge(files));
  // A browser refuses to read a file again once it has been edited.
  const copy = async (file) => new File([await file.arrayBuffer()], file.name);
  try {
    choose(await Promise.all(files.map(copy)));
  } catch {
    return refuse(`${namesOf(files)}: that cannot be read. For a folder, make a zip of it first.`);
  }
  check();
}

/** Of the code that was checked. Says whether the link is ready. */
async function makeHandIn() {
  const name = $("name").value;
  $("open").hidden = true;
  const answer = await send(shown.request, $("making"), "Making the hand-in…", [["hand-in", name]]);
  if (!answer || name !== $("name").value) return false;
  Object.assign($("open"), { href: `/_/hand-in/${answer.ticket}`, hidden: false });
  if (!isTyping()) $("open").focus();
  return true;
}

/** The server soon forgets a hand-in. If the browser blocks a late tab, the next press opens it. */
async function openHandIn() {
  const isKept = await fetch($("open").href, { method: "HEAD" }).then(({ ok }) => ok, () => false);
  if (isKept || await makeHandIn()) window.open($("open").href, "_blank", "noopener");
}

$("code").oninput = keepCode;
$("form").oninput = $("form").onchange = drawVerdict;
$("choose").onclick = () => $("files").click();
$("files").onchange = () => take([...$("files").files]).finally(() => { $("files").value = ""; });
$("form").onsubmit = (event) => { event.preventDefault(); check(); };
$("hand-in").onsubmit = (event) => { event.preventDefault(); makeHandIn(); };
$("name").oninput = () => { $("open").hidden = true; };
$("open").onclick = (event) => { event.preventDefault(); openHandIn(); };
document.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) check();
};
document.ondragover = (event) => { event.preventDefault(); document.body.classList.add("dragging"); };
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = (event) => {
  document.body.classList.remove("dragging");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  take([...event.dataTransfer.files]);
};
