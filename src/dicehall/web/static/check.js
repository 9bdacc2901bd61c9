// The Check page: send a program, wait for its turn, and show the result.

import { choose, program, receive } from "./code-box.js";
import { $, element, notify, wait } from "./page.js";

const limits = JSON.parse($("form").dataset.limits);
const VERDICTS = { pass: "It passes", fail: "Not right yet", review: "The checker cannot tell" };
const UNREACHABLE = "The server does not answer. Your program is still here: try again.";
const TOO_LARGE = `That is over the limit of ${limits.bytes / 1e6} MB. Send only the source files.`;

let latest = 0; // Only the newest request may change the page.

$("code").value = new URLSearchParams(location.search).get("code") ?? sessionStorage.classCode ?? "";
$("code-field").hidden = Boolean($("code").value);

const isTooLarge = (files) => files.reduce((sum, file) => sum + file.size, 0) > limits.bytes;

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
async function send(files, doing, extra = {}) {
  const mine = ++latest;
  notify("");
  try {
    if (!files.length) throw new Error("Choose your files, or paste your code.");
    if (isTooLarge(files)) throw new Error(TOO_LARGE);
    const body = new FormData($("form"));
    for (const file of files) body.append("file", file);
    for (const [key, value] of Object.entries(extra)) body.append(key, value);
    $("progress").textContent = "Sending…";
    const { ticket } = await post("check", body);
    sessionStorage.classCode = $("code").value;
    while (mine === latest) {
      const answer = await post(`check/${ticket}`);
      if (mine !== latest) break;
      if (!("ahead" in answer)) return { ticket, ...answer };
      $("progress").textContent = answer.ahead ? `Waiting: number ${answer.ahead} in line…` : doing;
      await wait(answer.ahead ? 700 : 250);
    }
  } catch (problem) {
    if (mine === latest) notify(problem.message);
  } finally {
    if (mine === latest) $("progress").textContent = "";
  }
}

async function check() {
  const files = program();
  const answer = await send(files, "Checking…");
  if (!answer) return;
  show(answer);
  receive(files, answer);
}

function show({ result, titles, sources, warnings }) {
  const line = ({ id, status, message, lines = [] }) =>
    element("li", {}, element("b", { className: status }, status), element("span", {}, titles[id],
      ...(status === "pass" ? [] : [element("small", {}, message + (lines.length ? ` See line ${lines.slice(0, 12).join(", ")}.` : ""))])));
  const isProblem = ({ status }) => status === "fail" || status === "review";
  const untried = result.untried_points ? ` Checks worth ${result.untried_points} could not be tried yet.` : "";
  $("verdict").className = result.verdict;
  $("verdict").textContent = `${VERDICTS[result.verdict]}: ${result.path}`;
  $("score").textContent = result.points === null ? "" : `${result.points} of ${result.max_points} points.${untried}`;
  $("problems").replaceChildren(...result.checks.filter(isProblem).map((one) => problem(one, titles, new Map(sources))));
  $("checks").replaceChildren(...result.checks.filter((one) => !isProblem(one)).map(line));
  $("items").replaceChildren(...result.style.map(line));
  $("items-title").hidden = !result.style.length;
  $("hints").open ||= result.checks.some(({ hint }) => /--(yes|no|first)/.test(hint));
  $("result").hidden = false;
  $("open").hidden = true;
  $("plan").open = false;
  notify(warnings.join(" "));
  $("verdict").focus();
}

function problem({ id, status, message, transcript, hint, file, line }, titles, sources) {
  const near = (sources.get(file)?.split("\n") ?? [])
    .map((text, index) => element(index + 1 === line ? "mark" : "span", {}, `${String(index + 1).padStart(3)}  ${text}\n`))
    .slice(Math.max(0, line - 3), line + 2);
  return element("div", { className: `problem ${status}` },
    element("h3", {}, `${status}: ${titles[id]}`),
    element("p", {}, message),
    ...(near.length ? [element("pre", {}, ...near)] : []),
    ...(transcript ? [element("pre", {}, transcript)] : []),
    ...(hint ? [element("p", {}, `Hint: ${hint}`)] : []));
}

async function take(files) {
  if (!files.length) return;
  if (isTooLarge(files)) return notify(TOO_LARGE);
  // A browser refuses to read a file again once it has been edited.
  const copy = async (file) => new File([await file.arrayBuffer()], file.name);
  try {
    choose(await Promise.all(files.map(copy)));
  } catch {
    return notify("That cannot be read. For a folder, make a zip of it first.");
  }
  check();
}

$("choose").onclick = () => $("files").click();
$("files").onchange = () => take([...$("files").files]).finally(() => { $("files").value = ""; });
$("form").onsubmit = (event) => { event.preventDefault(); check(); };
$("hand-in").onsubmit = async (event) => {
  event.preventDefault();
  const answer = await send(program(), "Making the hand-in…", { "hand-in": $("name").value });
  if (answer) Object.assign($("open"), { href: `/_/hand-in/${answer.ticket}`, hidden: false }).focus();
};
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
