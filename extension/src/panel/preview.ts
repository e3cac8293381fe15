// Shows Markdown as its source. Highlights tint it without making any element from the text.

const TINTS = { heading: /^#{1,6} .*/gm, address: /(?<=\])\([^\s()]+\)/g, cut: /\[… truncated\]/g };
/** Of each kind. Many more make a long page slow to draw. */
const MAX_TINTS = 1000;

export function showPreview(box: HTMLElement, markdown: string): void {
  // The reader may be selecting text while the page is read again.
  if (box.textContent === markdown) return;
  const text = new Text(markdown);
  box.replaceChildren(text);
  // The highlights are the document's, and through them a page could reach into the userscript's shadow root.
  if (box.getRootNode() !== document) return;
  for (const [name, pattern] of Object.entries(TINTS)) {
    const ranges = [...markdown.matchAll(pattern)].slice(0, MAX_TINTS).map(({ index, 0: { length } }) => {
      return new StaticRange({
        startContainer: text,
        startOffset: index,
        endContainer: text,
        endOffset: index + length,
      });
    });
    CSS.highlights.set(name, new Highlight(...ranges));
  }
}
