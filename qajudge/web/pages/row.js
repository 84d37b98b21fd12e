// Shows one row. Its text only ever reaches the page as text nodes.
export const byId = (id) => document.getElementById(id);
const WORD = /([\p{L}\p{N}]+)/u;
const MOST_MARKED = 50000;
const FOLDED = ["reasoning", "tools"];

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// The text, with each of the phrases marked, whatever the spacing. `rest` shows what lies between.
function marked(text, phrases, className, rest = (piece) => [piece]) {
  const escaped = phrases.filter(Boolean).map((phrase) => phrase.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/\s+/g, "\\s+"));
  if (!escaped.length) return rest(text);
  const pieces = text.split(new RegExp(`(${escaped.join("|")})`));
  return pieces.flatMap((piece, at) => (at % 2 ? [element("mark", className, piece)] : rest(piece)));
}

// The answer's longer words and its numbers are marked in the source, to lead the eye there.
function withSharedWords(text, answerWords) {
  const isShared = (piece) => answerWords.has(piece.toLowerCase()) && (piece.length > 4 || /\d/.test(piece));
  return text.length > MOST_MARKED ? [text] : text.split(WORD).map((piece) => (isShared(piece) ? element("mark", "", piece) : piece));
}

function part({ kind, title, text, failing, rejected }, why) {
  const isDisputed = kind === "assistant" && !rejected;
  const content = isDisputed ? marked(text, [why?.claim], "claim") : marked(text, why?.evidence ?? [], "evidence");
  const body = element("p", "text", ...content);
  const classes = `part ${kind} ${failing ? "failing" : ""} ${rejected ? "rejected" : ""}`;
  if (FOLDED.includes(kind)) return element("details", classes, element("summary", "tag", title), body);
  return element("div", classes, element("h2", "tag", title), body);
}

function reasons({ reasons, claim, evidence }) {
  const lines = reasons.map(({ code, detail }) => element("p", "text", element("b", "dropped", code), ` ${detail ?? ""}`));
  const side = (title, className, text) => element("div", "", element("h3", "tag", title), element("p", "text", element("mark", className, text)));
  const pair = element("div", "pair", side("The answer says", "claim", claim), side("The source says", "evidence", evidence.join(" … ")));
  return element("section", "why", ...lines, ...(evidence.length ? [pair] : []));
}

function heading({ index, id, label }) {
  const yours = label ? [" · ", element("b", label.keep ? "kept" : "dropped", `You ${label.keep ? "kept" : "dropped"} this row`)] : [];
  return element("p", "quiet text place", `Row ${index + 1}${id ? ` · id ${id}` : ""}`, ...yours);
}

export function showRow(state) {
  const { index, parts = [], why, file, labelled, total } = state;
  const sources = parts.filter(({ kind }) => kind === "source");
  byId("source").hidden = sources.length === 0;
  if (index === null) {
    const done = labelled === total ? "All done." : "Every row that the filter shows has a label.";
    byId("row").replaceChildren(element("p", "text user", done), element("p", "text", `The labels are saved in ${file}.`));
    return;
  }
  const own = parts.filter(({ kind }) => kind !== "source");
  byId("row").replaceChildren(heading(state), ...(why ? [reasons(why)] : []), ...own.map((each) => part(each, why)));
  const answers = parts.filter(({ kind }) => kind === "assistant").map(({ text }) => text);
  const answerWords = new Set(answers.join(" ").toLowerCase().split(WORD));
  const passage = ({ text }) => marked(text, why?.evidence ?? [], "evidence", (piece) => withSharedWords(piece, answerWords));
  byId("passages").replaceChildren(...sources.map((source) => element("p", "text", ...passage(source))));
  for (const id of ["row", "source", "panes"]) byId(id).scrollTop = 0;
}
