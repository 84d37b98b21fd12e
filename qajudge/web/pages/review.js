// Labelling. A label names the row on screen and the label that it had, so a stale tab changes nothing.
import { RowList, filters } from "/list.js";
import { byId, element, showRow } from "/row.js";

const ratingButtons = [...byId("ratings").querySelectorAll("button")];
const isNarrow = () => matchMedia("(max-width: 900px)").matches;

let state = { index: null, recent: [] };
let rating = null;
let pending = 0;
let queue = Promise.resolve();

function notify(text, isError = false) {
  Object.assign(byId("notice"), { textContent: text, title: text, className: isError ? "error" : "" });
}

function lastVerdict({ keep, score }) {
  const yours = `You ${keep ? "kept" : "dropped"} the last row.`;
  if (!score || state.reasons) return yours;
  const [cause] = score.reasons;
  return `${yours} The judge ${cause ? `did not keep it: ${cause.code}, ${cause.detail}` : `kept it, at ${score.overall} of 10.`}`;
}

function rate(value) {
  rating = value;
  ratingButtons.forEach((button, at) => button.setAttribute("aria-pressed", at + 1 === rating));
}

function show(next) {
  state = next;
  byId("labeller").textContent = state.labeller;
  byId("count").textContent = `${state.labelled} of ${state.total} labelled`;
  Object.assign(byId("progress"), { max: state.total, value: state.labelled });
  if (state.guide) byId("guide").replaceChildren(element("p", "text", state.guide));
  notify(state.last ? lastVerdict(state.last) : "");
  showRow(state);
  byId("note").value = state.label?.note ?? "";
  byId("clear").hidden = !state.label;
  rate(state.label?.rating ?? null);
  list.offer(state.reasons);
  list.refresh(state.index);
}

async function post(route, action) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(route, { method: "POST", headers, body: JSON.stringify({ ...filters(), ...action }) });
  const reply = await response.json();
  if (!response.ok) throw Object.assign(new Error(reply.error), { status: response.status });
  return reply;
}

async function carryOut(route, action) {
  try {
    show(await post(route, action));
  } catch (error) {
    if (error.status === 409) show(await post("/show", { index: action.index }).catch(() => state));
    const cause = error.status ? error.message : "the server has stopped. Earlier labels are safe. Run qajudge review again";
    notify(`Not saved: ${cause}.`, true);
  } finally {
    pending -= 1;
  }
}

function send(route, action = {}) {
  pending += 1;
  queue = queue.then(() => carryOut(route, action));
}

// A key pressed before the next row is on screen would act on a row unseen, so it is dropped.
function onRow(route, more = {}) {
  const isCovered = isNarrow() && !byId("list").hidden;
  if (pending || state.index === null || isCovered) return;
  send(route, { index: state.index, key: state.key, version: state.version, ...more });
}

function open(index) {
  if (isNarrow()) list.toggle(false);
  send("/show", { index });
  byId("row").focus();
}

function stepBack() {
  const place = state.recent.indexOf(state.index);
  const index = state.recent[(place < 0 ? state.recent.length : place) - 1];
  if (!pending && index !== undefined) open(index);
}

const list = new RowList(post, open, () => send("/state"));
const label = (keep) => onRow("/label", { keep, rating, note: byId("note").value });
const actions = {
  keep: () => label(true),
  drop: () => label(false),
  skip: () => onRow("/skip"),
  undo: stepBack,
  clear: () => state.label && onRow("/clear"),
};
const keys = {
  ...Object.fromEntries(Object.entries(actions).map(([id, action]) => [id[0], action])),
  n: () => byId("note").focus(),
  l: () => list.toggle(),
  "/": () => {
    list.toggle(true);
    byId("search").focus();
  },
};

for (const [id, action] of Object.entries(actions)) {
  byId(id).onclick = (event) => {
    // Space then scrolls the row, and does not press the button again.
    byId("row").focus({ preventScroll: true });
    if (event.detail < 2) action();
  };
}
ratingButtons.forEach((button, at) => (button.onclick = keys[at + 1] = () => rate(rating === at + 1 ? null : at + 1)));
document.onkeydown = (event) => {
  if (event.target.matches("input, select")) {
    if (event.key === "Escape" || (event.key === "Enter" && event.target.matches("input"))) byId("row").focus();
    return;
  }
  const action = keys[event.key.toLowerCase()];
  if (action && !(event.repeat || event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    action();
  }
};
list.toggle(!isNarrow());
send("/state");
