/* global fold */

const control = (id) => document.getElementById(id);
const count = (text, letters) => text.match(letters)?.length ?? 0;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g;

/** The first letter is a poor guide: an Arabic reference may open with a siglum in Latin. */
function setDirection(paragraph, text) {
  const letters = count(text, RIGHT_TO_LEFT);
  if (letters) {
    const words = text.replace(/\S+:\/\/\S+/g, "");
    paragraph.dir = 2 * letters > count(words, /[\p{L}\p{M}]/gu) ? "rtl" : "ltr";
    for (const field of paragraph.querySelectorAll(".field")) {
      if (/\p{L}/u.test(field.textContent)) field.dir = "auto";
    }
  }
}

function read(row) {
  const words = row.querySelector(".words");
  const text = words.textContent;
  setDirection(words.parentElement, text);
  const context = [...row.querySelectorAll(".in-note, .points-to")].map((e) => e.textContent);
  return { row, text: fold([text, ...context].join(" ")), order: Number(row.dataset.order) };
}

const batches = [...control("references").children].map(
  (list) => ({ list, rows: [...list.children].map(read), shown: list.childElementCount }));

function filter() {
  const words = fold(control("text").value).split(/\s+/);
  const [test, field] = control("field").value.split(" ");
  const selector = field && `.field.${CSS.escape(field)}`;
  const below = Number(control("below").value);
  let total = 0;
  for (const batch of batches) {
    const { list, rows } = batch;
    let shown = 0;
    for (const { row, text, order } of rows) {
      const wanted = order < below && words.every((word) => text.includes(word))
        && (!field || Boolean(row.querySelector(selector)) === (test === "with"));
      if (row.hidden === wanted) row.hidden = !wanted;
      shown += wanted;
    }
    // Put back afresh, or the browser would lay out in full each batch that was on the screen.
    if (shown > batch.shown) list.parentElement.insertBefore(list, list.nextSibling);
    batch.shown = shown;
    list.hidden = !shown;
    list.style.containIntrinsicBlockSize = `${5 * shown}rem`;
    total += shown;
  }
  control("shown").textContent = total;
}

control("filters").addEventListener("input", () => {
  filter();
  scrollTo(0, Math.min(scrollY, control("legend").offsetTop + control("legend").offsetHeight));
});
// The full reference of a short form may be filtered out.
control("references").addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  if (link && control(link.hash.slice(1)).hidden) {
    control("text").value = "";
    control("field").selectedIndex = control("below").selectedIndex = 0;
    filter();
  }
});
addEventListener("pageshow", filter);
