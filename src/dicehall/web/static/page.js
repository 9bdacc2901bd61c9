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

const UNREACHABLE = "The server cannot be reached. Nothing is lost: this page goes on when it is back.";

/** Ask until the server answers. A refusal is shown, and gives null. */
export async function ask(route, body) {
  const isFile = body instanceof Blob;
  for (;;) {
    try {
      const response = await fetch(`/_/${route}`, {
        method: "POST",
        headers: isFile ? {} : { "Content-Type": "application/json" },
        body: isFile ? body : JSON.stringify(body),
      });
      const answer = response.status === 413 ? { error: "That is too large." } : await response.json();
      notify(answer.error ?? answer.notice ?? "");
      if (response.status !== 429) return response.ok ? answer : null;
    } catch {
      if ($("notice").textContent !== UNREACHABLE) notify(UNREACHABLE);
    }
    await wait(1000);
  }
}
