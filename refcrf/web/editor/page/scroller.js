// A list in which only the rows in view exist, so that its length costs nothing.

const ROW_HEIGHT = 64;
const SPARE_ROWS = 4;

export class Scroller {
  /** A row is made anew when `sourceOf` gives another object for it. */
  constructor(element, sourceOf, newRow) {
    Object.assign(this, { element, sourceOf, newRow, content: element.firstChild, inView: new Map() });
  }

  draw(rows, selected) {
    const { element, content, sourceOf, inView: before } = this;
    content.style.height = `${rows.length * ROW_HEIGHT}px`;
    const first = Math.max(0, Math.floor(element.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const visible = rows.slice(first, first + Math.ceil(element.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
    this.inView = new Map(visible.map((item) => [sourceOf(item), before.get(sourceOf(item)) ?? this.newRow(item)]));
    before.forEach((row, source) => this.inView.has(source) || row.remove());
    [...this.inView.values()].forEach((row, at) => {
      const rank = first + at;
      Object.assign(row, { ariaSelected: rank === selected, ariaPosInSet: rank + 1, ariaSetSize: rows.length });
      row.dataset.rank = rank;
      row.style.top = `${rank * ROW_HEIGHT}px`;
      if (content.children[at] !== row) content.insertBefore(row, content.children[at] ?? null);
    });
  }

  reveal(rows, rank) {
    const { element } = this;
    const top = rank * ROW_HEIGHT;
    this.content.style.height = `${rows.length * ROW_HEIGHT}px`;
    if (top >= 0) element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + 3 * ROW_HEIGHT - element.clientHeight));
  }
}
