// The known ways in which a browser's text departs from literal text.

/**
 * Runs in the page. Takes the causes away one after another, and gives Chromium's text after each that was there.
 * @param {boolean} mayHaveShadowRoots A closed one cannot be seen from here.
 */
export function withoutCauses(mayHaveShadowRoots) {
  /** @type {{ cause: string, text: string }[]} */
  const steps = [];
  /** @type {<T>(cause: string, found: T[], change: (one: T) => void) => void} */
  const step = (cause, found, change) => {
    found.forEach(change);
    if (found.length) steps.push({ cause, text: document.documentElement.innerText });
  };
  /** @param {string} css */
  const all = (css) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(css)]);
  /** @param {HTMLElement} element */
  const hide = (element) => element.style.setProperty("display", "none", "important");
  /** @param {Element} element */
  const unwrap = (element) => element.replaceWith(...element.childNodes);
  /** @param {RegExp} pattern */
  const textsWith = (pattern) => {
    const [walker, found] = [document.createTreeWalker(document, NodeFilter.SHOW_TEXT), /** @type {Text[]} */ ([])];
    while (walker.nextNode()) found.push(/** @type {Text} */ (walker.currentNode));
    return found.filter((text) => text.data.search(pattern) >= 0);
  };

  step("Chromium attaches shadow roots", mayHaveShadowRoots ? all(":root") : [], (root) => {
    root.replaceWith(root.cloneNode(true));
  });
  step("Chromium reads style sheets", [...document.styleSheets], (sheet) => (sheet.disabled = true));
  step("Chromium reads all of a `style` attribute", all("[style]"), (element) => {
    const isHidden = element.style.display === "none" || element.style.visibility === "hidden";
    element.style.cssText = isHidden ? "display: none" : "";
  });
  const marked = all("[hidden], [aria-hidden=true i], [class]").filter(
    (element) => element.matches("[hidden], [aria-hidden=true i]") || element.classList.contains("hidden"),
  );
  step("literal text obeys `aria-hidden` and the class `hidden`", marked, hide);
  step("literal text leaves out buttons and lists of options", all("button, select, option, optgroup"), hide);
  step("literal text leaves out SVG and fallback content", all("svg, canvas, object"), hide);
  step("literal text always shows `html` and `body`", all("html, body"), (element) => {
    element.style.setProperty("display", "block", "important");
  });
  step("literal text shows closed `details` and popovers", all("details, [popover]"), (element) => {
    element.removeAttribute("popover");
    if (!(element instanceof HTMLDetailsElement)) return;
    // Of several with one name, only one can be open.
    element.removeAttribute("name");
    element.open = true;
  });
  step("literal text shows what is inside `meter` and `progress`", all("meter, progress"), unwrap);
  const math = all("math, math *").filter((element) => element instanceof MathMLElement);
  step("Chromium lays MathML out as boxes", math, (element) => {
    if (element.matches("annotation, annotation-xml") || element.style.display === "none") element.remove();
    else unwrap(element);
  });
  const invisible = /[\u00AD\u200B\uFEFF]|(?!\p{White_Space})\p{Cc}/gu;
  step("literal text drops invisible characters", textsWith(invisible), (text) => {
    text.data = text.data.replace(invisible, "");
  });
  const cjk = String.raw`[\u3001-\u30FF\u3400-\u9FFF\uFF00-\uFFEF]`;
  const wrapped = new RegExp(String.raw`(?<=${cjk})\p{White_Space}*\n\p{White_Space}*(?=${cjk})`, "gu");
  const prose = textsWith(wrapped).filter((text) => !text.parentElement?.closest("pre, listing, xmp, plaintext"));
  step("literal text joins lines of Chinese and Japanese", prose, (text) => {
    text.data = text.data.replace(wrapped, "");
  });
  return steps;
}
