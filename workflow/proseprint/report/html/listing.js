// Shows one page of a `Listing` at a time. What the reader chose is kept in the history, so Back restores it.
const PAGE = 50, PRINTED = 1000, PRINTED_OPEN = 10, LONG_ID = 24;
// A menu of the first column also covers the second, and words for the evidence sort by its strength.
const SAME_MENU = { Account: "Other account" }, SORTED_BY = { "In words": "Evidence" };
const OPENS_ROW = "Best post"; // a column whose cell is a link to the details of its row
const collator = new Intl.Collator(undefined, { numeric: true });
const whole = (number) => number.toLocaleString("en");
const times = (log10) => whole(Number((10 ** Math.abs(log10)).toPrecision(2)));
const FORMS = {
  text: (value) => value,
  whole,
  decimal: (value) => value.toFixed(2),
  percent: (value) => (value > 0.99 ? "over 99%" : value < 0.01 ? "under 1%" : `${Math.round(100 * value)}%`),
  ratio: (value) => (Math.abs(value) < 0.1 ? "even" : `${times(value)} to 1 ${value > 0 ? "for" : "against"}`),
};

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const foldText = (text) => text.normalize("NFKC").toLowerCase().replace(/[‘’ʼ]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, " ");

// The writers' words in a row's details, without the page's own sentences.
function extractQuotedText(html) {
  const texts = make("template", { innerHTML: html }).content.querySelectorAll(".text, .quote > span, .quote-word");
  return [...texts].map((text) => text.textContent).join("\n");
}

function showListing(section) {
  const { size, columns, details, filters } = JSON.parse(section.querySelector("script").textContent);
  const part = (selector) => section.querySelector(selector);
  const everyRow = Array.from({ length: size }, (_, row) => row);
  const getColumn = (name) => columns.find((column) => column.name === name);
  const open = everyRow.filter((row) => row in details && getColumn("Evidence")?.values[row] !== null).slice(0, 1);
  const state = history.state?.[section.id] ?? { search: "", chosen: filters, sort: null, sign: 1, page: 0, open };
  const menus = Object.keys(filters).filter(getColumn).map((name) => ({
    name, lists: [name, SAME_MENU[name]].map(getColumn).filter(Boolean).map((column) => column.values),
  }));
  let rows, searchable;

  function select() {
    const words = foldText(state.search).trim();
    const hasMenu = (name) => menus.some((menu) => [menu.name, SAME_MENU[menu.name]].includes(name));
    const texts = columns.filter(({ name, form }) => form === "text" && !hasMenu(name) && !["In words", "Note", "Runner-up"].includes(name));
    if (words)
      searchable ??= everyRow.map((row) =>
        foldText([...texts.map(({ values }) => values[row]), row in details ? extractQuotedText(details[row]) : ""].join("\n")));
    const chosen = menus.filter(({ name }) => state.chosen[name] !== null);
    rows = everyRow.filter((row) =>
      chosen.every(({ name, lists }) => lists.some((values) => values[row] === state.chosen[name])) &&
      (!words || searchable[row].includes(words)));
    if (state.sort === null) return;
    const { values, form } = getColumn(SORTED_BY[columns[state.sort].name]) ?? columns[state.sort];
    const order = form === "text" ? collator.compare : (a, b) => a - b;
    rows.sort((a, b) => (values[a] === null) - (values[b] === null) || state.sign * order(values[a], values[b]));
  }

  function linesOf(row, isOpen) {
    const cells = columns.map(({ name, form, values }) => {
      const text = values[row] === null ? "" : FORMS[form](values[row]);
      const cell = make("td", { className: form === "text" ? "" : "number" }, make("span", { dir: detectDirection(text) }, text));
      cell.dataset.label = name;
      const isId = name !== "Text" && text.length > LONG_ID && !text.includes(" ");
      if (isId) cell.title = text;
      cell.classList.toggle("id", isId);
      cell.classList.toggle("long", text.length > 40 && !isId);
      cell.classList.toggle("empty", !text);
      return cell;
    });
    const toggle = () => {
      state.open = isOpen ? state.open.filter((other) => other !== row) : [...state.open, row];
      draw();
      document.getElementById(`${section.id}-${row}`).focus();
    };
    const link = row in details && cells.find((cell) => cell.dataset.label === OPENS_ROW)?.firstChild;
    if (link) link.replaceChildren(make("a", { href: "#", onclick: () => (toggle(), false) }, link.textContent));
    const button = make("button", { id: `${section.id}-${row}`, onclick: toggle, ariaExpanded: isOpen }, isOpen ? "Close" : "Why?");
    const lines = [make("tr", { className: "result" }, ...cells, make("td", { className: "action" }, row in details ? button : ""))];
    if (isOpen) lines.push(make("tr", { className: "details" }, make("td", { colSpan: cells.length + 1, innerHTML: details[row] })));
    if (isOpen) setDirections(lines[1]);
    return lines;
  }

  function draw(printing = false) {
    const start = printing ? 0 : state.page * PAGE, shown = rows.slice(start, start + (printing ? PRINTED : PAGE));
    const isOpen = (row, place) => row in details && (state.open.includes(row) || (printing && place < PRINTED_OPEN));
    part("tbody").replaceChildren(...shown.flatMap((row, place) => linesOf(row, isOpen(row, place))));
    const range = shown.length ? `Rows ${whole(start + 1)} to ${whole(start + shown.length)} of ${whole(rows.length)}` : "No rows";
    const conditions = Object.entries({ ...state.chosen, Search: state.search.trim() || null }).filter(([, value]) => value !== null);
    const filter = conditions.map(([name, value]) => `${name}: ${value || "none"}`).join(", ");
    for (const pages of section.querySelectorAll(".pages")) {
      pages.querySelector("output").value = range + (filter ? `, filtered from ${whole(size)} by ${filter}` : "");
      pages.querySelector(".previous").disabled = !state.page;
      pages.querySelector(".next").disabled = start + PAGE >= rows.length;
    }
    Object.assign(part("[type=number]"), { value: state.page + 1, max: Math.max(Math.ceil(rows.length / PAGE), 1) });
    headings.forEach((heading, k) => (heading.ariaSort = k !== state.sort ? null : state.sign > 0 ? "ascending" : "descending"));
    history.replaceState({ ...history.state, [section.id]: state }, "");
  }

  function choose(changes) {
    Object.assign(state, changes, { page: 0 });
    select();
    draw();
  }

  function turnTo(page) {
    state.page = Math.max(Math.min(Math.floor(page) || 0, Math.ceil(rows.length / PAGE) - 1), 0);
    draw();
  }

  const headings = columns.map(({ name, form }, k) => {
    const onclick = () => choose({ sort: k, sign: state.sort === k ? -state.sign : 1 });
    return make("th", { className: form === "text" ? "" : "number" }, make("button", { onclick }, name));
  });
  part("thead").append(make("tr", {}, ...headings, make("th", { className: "action" })));
  for (const { name, lists } of menus) {
    const counts = new Map();
    for (const value of lists.flat()) counts.set(value, (counts.get(value) ?? 0) + 1);
    const choices = [null, ...[...counts.keys()].sort(collator.compare)];
    const labels = choices.map((value) => (value === null ? "all" : `${value || "none"} (${whole(counts.get(value))})`));
    const menu = make("select", { name });
    for (const label of labels) menu.append(make("option", {}, label));
    menu.selectedIndex = choices.indexOf(state.chosen[name]);
    menu.onchange = () => choose({ chosen: { ...state.chosen, [name]: choices[menu.selectedIndex] } });
    part("form").append(make("label", {}, `${name} `, menu));
  }
  Object.assign(part("[type=search]"), { value: state.search, oninput: (event) => choose({ search: event.target.value }) });
  part(".pages span").hidden = size <= PAGE;
  part("form").onsubmit = () => false;
  part(".pages.below").hidden = size <= PAGE;
  for (const button of section.querySelectorAll(".previous, .next"))
    button.onclick = () => {
      turnTo(state.page + (button.className === "next" ? 1 : -1));
      if (button.closest(".below")) section.scrollIntoView();
    };
  part("[type=number]").onchange = (event) => turnTo(event.target.value - 1);
  addEventListener("beforeprint", () => draw(true));
  addEventListener("hashchange", () => draw()); // a link within the page starts an entry with no state
  addEventListener("afterprint", () => draw());
  select();
  draw();
}

document.querySelectorAll(".listing").forEach(showListing);
