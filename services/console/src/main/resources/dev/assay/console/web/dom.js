/**
 * An element. A string among the children is always text.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  fill(element, children);
  return element;
}

/**
 * Replaces an element's children. If a control with an id had the focus, its successor gets it.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement?.id : "";
  element.replaceChildren(...nodes(children));
  if (focused) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (Array.isArray(child)) {
    return child.flatMap(nodes);
  }
  return child ? [child] : [];
}

/**
 * A chart or table that the server drew with the report's code, which escapes every string. Never for anything else.
 * @param {string} html
 */
export function drawing(html) {
  const template = el("template");
  template.innerHTML = html;
  return template.content;
}

/** @param {Child[]} sentence */
export const note = (...sentence) => el("p", { class: "note" }, sentence);

/** @param {Child[]} sentence */
export const warning = (...sentence) => el("p", { class: "note warn" }, sentence);

/** @param {Child[]} sentence */
export const muted = (...sentence) => el("p", { class: "muted" }, sentence);

/**
 * @param {string} href
 * @param {string} text
 */
export const link = (href, text) => el("a", { href }, text);

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => el("label", { class: "field" }, label, control);

/**
 * One large number with what it is.
 * @param {string} label
 * @param {string} value
 * @param {string} detail
 */
export function figure(label, value, detail) {
  return el(
    "div",
    { class: "figure" },
    el("span", { class: "label" }, label),
    el("strong", {}, value),
    el("span", { class: "muted" }, detail),
  );
}

/**
 * Somebody's text, with its line breaks and its own direction. Indented lines suggest code, whose columns matter.
 * @param {string} text
 */
export function quote(text) {
  const code = /^(\t| {2,})\S/m.test(text);
  return el("div", { class: code ? "text code" : "text", dir: "auto", tabindex: "0" }, text);
}

/**
 * A heading that starts with # marks a column of numbers.
 * @param {string} name
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(name, headings, rows) {
  const styles = headings.map((heading) => (heading.startsWith("#") ? "number" : ""));
  const head = headings.map((heading, i) => el("th", { scope: "col", class: styles[i] }, heading.replace("#", "")));
  const body = rows.map((cells) =>
    el(
      "tr",
      {},
      cells.map((cell, i) => el("td", { class: styles[i] }, cell)),
    ),
  );
  return el(
    "div",
    { class: "scroll", role: "group", "aria-label": name, tabindex: "0" },
    el("table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, body)),
  );
}

/** A place where the failure of an action is shown and read out. */
export class Alert {
  element = el("div", { role: "alert" });

  /**
   * Runs an action, and says whether it worked.
   * @param {() => Promise<unknown>} action
   */
  async attempt(action) {
    try {
      await action();
      fill(this.element);
      return true;
    } catch (error) {
      const sentence = error instanceof Error ? error.message : String(error);
      if (this.element.textContent !== sentence) {
        fill(this.element, warning(sentence));
      }
      return false;
    }
  }

  /**
   * A button that takes no second click while its action goes on.
   * @param {Child} label
   * @param {() => Promise<unknown>} action
   * @param {Record<string, string>} [attributes]
   */
  button(label, action, attributes = {}) {
    const button = el("button", { type: "button", ...attributes }, label);
    button.addEventListener("click", async (event) => {
      if (button.ariaDisabled !== "true" && (button.type !== "submit" || button.form?.checkValidity())) {
        event.preventDefault();
        button.ariaDisabled = "true";
        await this.attempt(action);
        button.ariaDisabled = null;
      } else if (button.ariaDisabled === "true") {
        event.preventDefault();
      }
    });
    return button;
  }
}
