// A click on a column's heading sorts its table, and a second click reverses the order.
document.addEventListener("click", (event) => {
  const heading = event.target.closest(".sortable th");
  if (!heading) return;
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const cell = (row) => row.cells[heading.cellIndex];
  const number = (row) => Number(cell(row).dataset.n ?? sign * Infinity);
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const order = heading.classList.contains("number")
    ? (a, b) => number(a) - number(b)
    : (a, b) => compare(cell(a).textContent, cell(b).textContent);
  const body = heading.closest("table").tBodies[0];
  for (const row of [...body.rows].sort((a, b) => sign * order(a, b))) body.append(row);
});
