// @ts-check
"use strict";

/**
 * Sorts by a column: numbers largest first, words from A, and the other way on a second click.
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function sortBy(table, heading) {
  const numeric = heading.classList.contains("number");
  const was = heading.getAttribute("aria-sort");
  const ascending = was ? was === "descending" : !numeric;
  table.querySelectorAll("th").forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const collator = new Intl.Collator(undefined, { numeric: true });
  const body = table.tBodies[0];
  const keyed = Array.from(body.rows, (row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: (numeric ? cell.dataset.sort : cell.textContent) || "" };
  });
  keyed.sort((a, b) => {
    // Empty cells go last either way.
    if (!a.key || !b.key) return Number(!a.key) - Number(!b.key);
    const order = numeric ? Number(a.key) - Number(b.key) : collator.compare(a.key, b.key);
    return ascending ? order : -order;
  });
  keyed.forEach(({ row }) => body.append(row));
}

// The buttons are made here, so that a page without scripts has none that do nothing.
document.querySelectorAll("table").forEach((table) => {
  if (table.tBodies[0].rows.length < 2) return;
  table.querySelectorAll("th").forEach((heading) => {
    if (!heading.textContent) return;
    const button = document.createElement("button");
    button.textContent = heading.textContent;
    heading.replaceChildren(button);
    heading.addEventListener("click", () => sortBy(table, heading));
  });
});

// A finger cannot hover, so a tap writes the exact values under the chart.
document.querySelectorAll(".chart").forEach((chart) => {
  chart.addEventListener("click", ({ target }) => {
    const caption = chart.querySelector("figcaption");
    if (caption) caption.textContent = target instanceof Element && target.matches(".tip") ? target.textContent : "";
  });
});

// With ?watch in its address, the page follows `--watch`. It keeps still while someone is using it.
if (location.search === "?watch") setInterval(() => document.hasFocus() || location.reload(), 2000);
