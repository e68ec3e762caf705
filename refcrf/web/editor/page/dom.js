// Text reaches the page only through text nodes and attributes, never as HTML.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

export function make(name, properties = {}, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

export const counted = (count, noun, plural = `${noun}s`) => `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

export const focusWork = () => $(document.body.dataset.view === "links" ? "#link-card" : "#card").focus({ preventScroll: true });

let fading;

export function say(text, isError = false) {
  Object.assign($("#message"), { textContent: text, className: isError ? "error" : "" });
  clearTimeout(fading);
  fading = setTimeout(() => ($("#message").textContent = ""), isError ? 8000 : 3000);
}

/** The text stays for as long as the job takes. */
export function meanwhile(text, job) {
  say(text);
  clearTimeout(fading);
  return job.finally(() => say(""));
}

/** Shows the dialog. Resolves to the value given to `close`, or to undefined after Escape. */
export function ask(title, body, buttons = { Close: undefined }) {
  const dialog = $("#dialog");
  return new Promise((resolve) => {
    const close = (value) => {
      dialog.close();
      focusWork();
      resolve(value);
    };
    dialog.oncancel = () => close();
    $("#dialog-title").textContent = title;
    $("#dialog-body").replaceChildren(...(typeof body === "function" ? body(close) : body));
    $("#dialog-buttons").replaceChildren(...Object.entries(buttons).map(([name, value], at) =>
      make("button", { className: at || !value ? "" : "primary", onclick: () => close(value) }, name)));
    dialog.showModal();
    (dialog.querySelector("input, .primary, .choice") ?? dialog.querySelector("#dialog-buttons button")).focus();
  });
}
