// The list of rows, with its search and filters.
import { byId, element } from "/row.js";

const PAGE_ROWS = 50;
const PAUSE_MS = 250;
const STATUS = { unlabelled: "", keep: "kept", drop: "dropped" };

export const filters = () => ({ search: byId("search").value, reason: byId("reason").value, status: byId("status").value });

export class RowList {
  #start = 0;
  #latest = 0;
  #current = null;

  // `post` asks the server. `open` shows one row, and `refilter` the first that the filters leave.
  constructor(post, open, refilter) {
    Object.assign(this, { post, open });
    let timer;
    const changed = () => {
      this.#start = 0;
      refilter();
    };
    byId("search").oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(changed, PAUSE_MS);
    };
    byId("reason").onchange = byId("status").onchange = changed;
    byId("earlier").onclick = () => this.#turn(-PAGE_ROWS);
    byId("later").onclick = () => this.#turn(PAGE_ROWS);
    byId("toggle").onclick = () => this.toggle();
  }

  toggle(isOpen = byId("list").hidden) {
    byId("list").hidden = !isOpen;
    byId("toggle").setAttribute("aria-expanded", isOpen);
    this.refresh();
  }

  offer(reasons) {
    const select = byId("reason");
    if (!reasons || select.options.length) return;
    const options = Object.entries(reasons).map(([code, count]) => new Option(`${code} (${count.toLocaleString("en")})`, code));
    select.replaceChildren(new Option("Any reason", ""), ...options);
    select.hidden = false;
  }

  async refresh(current = this.#current) {
    this.#current = current;
    if (byId("list").hidden) return;
    const request = ++this.#latest;
    const { count, rows } = await this.post("/list", { start: this.#start }).catch(() => ({}));
    if (!rows || request !== this.#latest) return;
    byId("found").textContent = `${count.toLocaleString("en")} ${count === 1 ? "row" : "rows"}`;
    byId("earlier").disabled = this.#start === 0;
    byId("later").disabled = this.#start + PAGE_ROWS >= count;
    byId("entries").replaceChildren(...rows.map((row) => this.#entry(row)));
  }

  #turn(step) {
    this.#start += step;
    this.refresh();
  }

  #entry({ index, text, status, reason }) {
    const aside = element("small", "quiet", `${index + 1} ${reason} `, element("b", STATUS[status], STATUS[status]));
    const button = element("button", "", element("span", "", text), aside);
    button.setAttribute("aria-current", index === this.#current);
    button.onclick = () => this.open(index);
    return element("li", "", button);
  }
}
