// A row's text only ever reaches the page as text nodes.
const byId = (id) => document.getElementById(id);
const ratingButtons = [...byId("ratings").querySelectorAll("button")];
const WORD = /([\p{L}\p{N}]+)/u;
const MOST_MARKED = 50000;

let state = { index: null };
let rating = null;
let busy = false;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// The answer's longer words and its numbers are marked in the source, to lead the eye there.
function passage(text, answerWords) {
  const pieces = text.length > MOST_MARKED ? [text] : text.split(WORD);
  const marked = (piece) => answerWords.has(piece.toLowerCase()) && (piece.length > 4 || /\d/.test(piece));
  return element("p", "text", ...pieces.map((piece) => (marked(piece) ? element("mark", "", piece) : piece)));
}

function showRow({ index, messages, source = [], file }) {
  byId("source").hidden = source.length === 0;
  if (index === null) {
    const next = `Every row has a label. They are saved in ${file}, ready for qajudge calibrate.`;
    byId("row").replaceChildren(element("p", "text question", "All done."), element("p", "text", next));
    return;
  }
  const parts = messages.flatMap(([role, text]) => [element("h2", "tag", role), element("p", `text ${role}`, text)]);
  byId("row").replaceChildren(...parts);
  const answers = messages.filter(([role]) => role === "answer").map(([, text]) => text);
  const answerWords = new Set(answers.join(" ").toLowerCase().split(WORD));
  byId("passages").replaceChildren(...source.map((text) => passage(text, answerWords)));
  byId("row").scrollTop = byId("source").scrollTop = 0;
}

function lastVerdict({ keep, score }) {
  const yours = `You ${keep ? "kept" : "dropped"} the last row.`;
  if (!score) return yours;
  const [cause] = score.reasons;
  return `${yours} The judge ${cause ? `did not keep it: ${cause.code}, ${cause.detail}` : `kept it, at ${score.overall} of 10.`}`;
}

function notify(text, isError = false) {
  Object.assign(byId("notice"), { textContent: text, title: text, className: isError ? "error" : "" });
}

function show(next) {
  state = next;
  byId("labeller").textContent = state.labeller;
  byId("count").textContent = `${state.labelled} of ${state.total} labelled`;
  Object.assign(byId("progress"), { max: state.total, value: state.labelled });
  if (state.guide) byId("guide").replaceChildren(element("p", "text", state.guide));
  notify(state.last ? lastVerdict(state.last) : "");
  showRow(state);
  byId("note").value = "";
  rate(null);
}

function rate(value) {
  rating = value === rating ? null : value;
  ratingButtons.forEach((button, at) => button.setAttribute("aria-pressed", at + 1 === rating));
}

// A key pressed before the next row is on screen would label a row unseen, so it is dropped.
async function send(route, action = {}) {
  if (busy) return;
  busy = true;
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(route, { method: "POST", headers, body: JSON.stringify(action) });
    const reply = await response.json();
    if (response.ok) show(reply);
    else notify(`Not saved: ${reply.error}`, true);
  } catch {
    notify("Not saved: the server has stopped. Earlier labels are safe. Run qajudge review again.", true);
  } finally {
    busy = false;
  }
}

const label = (keep) => state.index !== null && send("/label", { index: state.index, keep, rating, note: byId("note").value });
const actions = {
  keep: () => label(true),
  drop: () => label(false),
  skip: () => state.index !== null && send("/skip", { index: state.index }),
  undo: () => send("/undo"),
};
const keys = { k: actions.keep, d: actions.drop, s: actions.skip, u: actions.undo, n: () => byId("note").focus() };

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
ratingButtons.forEach((button, at) => (button.onclick = keys[at + 1] = () => rate(at + 1)));
document.onkeydown = (event) => {
  if (event.target === byId("note")) {
    if (event.key === "Enter" || event.key === "Escape") event.target.blur();
    return;
  }
  const action = keys[event.key.toLowerCase()];
  if (action && !(event.repeat || event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    action();
  }
};
send("/state");
