// Small helpers for every page. Text only ever goes in as text.

export const $ = (id) => document.getElementById(id);
export const wait = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
export const announce = (text) => { $("announcer").textContent = text; };
export const notify = (text) => { $("notice").textContent = text; };
export const paragraphs = (texts, className = "") =>
  texts.map((text) => element("p", { className }, text));

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function fillTable(table, [heading, ...rows]) {
  const header = (scope) => (text) => element("th", { scope }, text);
  const line = ([first, ...rest]) =>
    element("tr", {}, header("row")(first), ...rest.map((text) => element("td", {}, text)));
  table.replaceChildren(
    element("thead", {}, element("tr", {}, ...heading.map(header("col")))),
    element("tbody", {}, ...rows.map(line)),
  );
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Something that was asked for and cannot be done, in words for the user. */
export class Refusal extends Error {}

export function explain(problem) {
  if (problem instanceof Refusal) notify(problem.message);
  else reportError(problem);
}

const GIVE_UP_MILLISECONDS = 60_000;
const NOTHING_LOST = "Nothing is lost: this page goes on when it is back.";

/** Ask until the server answers, and say so if that takes long. Throws a Refusal. */
export async function ask(route, body, patience = 4000) {
  const isFile = body instanceof Blob;
  const content = isFile ? await body.arrayBuffer() : JSON.stringify(body);
  let delay = "";
  const excuse = (text) => { if ($("notice").textContent !== text) notify((delay = text)); };
  for (;; await wait(1000)) {
    const slow = setTimeout(excuse, patience, `The server is not answering. ${NOTHING_LOST}`);
    let response, answer;
    try {
      response = await fetch(`/_/${route}`, {
        method: "POST",
        headers: isFile ? {} : { "Content-Type": "application/json" },
        body: content,
        signal: AbortSignal.timeout(GIVE_UP_MILLISECONDS),
      });
      answer = response.status === 413 ? { error: "That is too large." } : await response.json();
    } catch {
      excuse(`The server cannot be reached. ${NOTHING_LOST}`);
      continue;
    } finally {
      clearTimeout(slow);
    }
    if (response.status === 429) {
      excuse(answer.error);
      continue;
    }
    if (answer.notice || $("notice").textContent === delay) notify(answer.notice ?? "");
    if (response.ok) return answer;
    throw new Refusal(answer.error);
  }
}
